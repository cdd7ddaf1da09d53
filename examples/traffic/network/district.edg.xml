<edges>
  <edge id="WA" from="W" to="A" speed="13.9"/>
  <edge id="AW" from="A" to="W" speed="13.9"/>
  <edge id="NB" from="N" to="B" speed="13.9"/>
  <edge id="BN" from="B" to="N" speed="13.9"/>
  <edge id="EC" from="E" to="C" speed="13.9"/>
  <edge id="CE" from="C" to="E" speed="13.9"/>
  <edge id="SD" from="S" to="D" speed="13.9"/>
  <edge id="DS" from="D" to="S" speed="13.9"/>
  <edge id="AB" from="A" to="B" speed="13.9"/>
  <edge id="BA" from="B" to="A" speed="13.9"/>
  <edge id="BC" from="B" to="C" speed="13.9"/>
  <edge id="CB" from="C" to="B" speed="13.9"/>
  <edge id="CD" from="C" to="D" speed="13.9"/>
  <edge id="DC" from="D" to="C" speed="13.9"/>
  <edge id="DA" from="D" to="A" speed="13.9"/>
  <edge id="AD" from="A" to="D" speed="13.9"/>
</edges>
