<nodes>
  <node id="A" x="0" y="160" type="traffic_light"/>
  <node id="B" x="220" y="160" type="traffic_light"/>
  <node id="C" x="220" y="0" type="traffic_light"/>
  <node id="D" x="0" y="0" type="traffic_light"/>
  <node id="W" x="-180" y="160"/>
  <node id="N" x="220" y="340"/>
  <node id="E" x="400" y="0"/>
  <node id="S" x="0" y="-180"/>
</nodes>
