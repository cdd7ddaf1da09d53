<?xml version="1.0" encoding="UTF-8"?>
<!-- Four junctions A to D stand in a ring, each with a road from outside (W, N, E, S). An edge is
     named by its two ends. Without policies, a junction gives green to its three approaches in turn. -->
<policySet>
  <!-- An ambulance gets green at the next two lights of its route. -->
  <policy id="ambulance" priority="1">
    <factor>
      <vehicle target="ambulance"/>
      <location target="all">
        <formula side="left">NV(ALL)</formula>
        <formula side="operator">G</formula>
        <formula side="right">0</formula>
      </location>
      <time>1</time>
    </factor>
    <operation>
      <location target="follow-current(2)"/>
      <time>5</time>
      <light>g</light>
    </operation>
  </policy>

  <!-- A jam on a road from outside: two seconds of green for each vehicle. -->
  <policy id="jam_WA" priority="20">
    <factor>
      <vehicle target="all"/>
      <location target="edges">
        <formula side="left">NV(WA)</formula>
        <formula side="operator">G</formula>
        <formula side="right">7</formula>
      </location>
      <time>5</time>
    </factor>
    <operation>
      <location target="edges">
        <edge>WA</edge>
      </location>
      <time>2*NV(WA)</time>
      <light>g</light>
    </operation>
  </policy>
  <policy id="jam_NB" priority="20">
    <factor>
      <vehicle target="all"/>
      <location target="edges">
        <formula side="left">NV(NB)</formula>
        <formula side="operator">G</formula>
        <formula side="right">7</formula>
      </location>
      <time>5</time>
    </factor>
    <operation>
      <location target="edges">
        <edge>NB</edge>
      </location>
      <time>2*NV(NB)</time>
      <light>g</light>
    </operation>
  </policy>
  <policy id="jam_EC" priority="20">
    <factor>
      <vehicle target="all"/>
      <location target="edges">
        <formula side="left">NV(EC)</formula>
        <formula side="operator">G</formula>
        <formula side="right">7</formula>
      </location>
      <time>5</time>
    </factor>
    <operation>
      <location target="edges">
        <edge>EC</edge>
      </location>
      <time>2*NV(EC)</time>
      <light>g</light>
    </operation>
  </policy>
  <policy id="jam_SD" priority="20">
    <factor>
      <vehicle target="all"/>
      <location target="edges">
        <formula side="left">NV(SD)</formula>
        <formula side="operator">G</formula>
        <formula side="right">7</formula>
      </location>
      <time>5</time>
    </factor>
    <operation>
      <location target="edges">
        <edge>SD</edge>
      </location>
      <time>2*NV(SD)</time>
      <light>g</light>
    </operation>
  </policy>

  <!-- A jam in the ring blocks the junction behind it, so these go first. -->
  <policy id="jam_AB" priority="10">
    <factor>
      <vehicle target="all"/>
      <location target="edges">
        <formula side="left">NV(AB)</formula>
        <formula side="operator">G</formula>
        <formula side="right">6</formula>
      </location>
      <time>5</time>
    </factor>
    <operation>
      <location target="edges">
        <edge>AB</edge>
      </location>
      <time>2*NV(AB)</time>
      <light>g</light>
    </operation>
  </policy>
  <policy id="jam_BC" priority="10">
    <factor>
      <vehicle target="all"/>
      <location target="edges">
        <formula side="left">NV(BC)</formula>
        <formula side="operator">G</formula>
        <formula side="right">6</formula>
      </location>
      <time>5</time>
    </factor>
    <operation>
      <location target="edges">
        <edge>BC</edge>
      </location>
      <time>2*NV(BC)</time>
      <light>g</light>
    </operation>
  </policy>
  <policy id="jam_CD" priority="10">
    <factor>
      <vehicle target="all"/>
      <location target="edges">
        <formula side="left">NV(CD)</formula>
        <formula side="operator">G</formula>
        <formula side="right">6</formula>
      </location>
      <time>5</time>
    </factor>
    <operation>
      <location target="edges">
        <edge>CD</edge>
      </location>
      <time>2*NV(CD)</time>
      <light>g</light>
    </operation>
  </policy>
  <policy id="jam_DA" priority="10">
    <factor>
      <vehicle target="all"/>
      <location target="edges">
        <formula side="left">NV(DA)</formula>
        <formula side="operator">G</formula>
        <formula side="right">6</formula>
      </location>
      <time>5</time>
    </factor>
    <operation>
      <location target="edges">
        <edge>DA</edge>
      </location>
      <time>2*NV(DA)</time>
      <light>g</light>
    </operation>
  </policy>
  <policy id="jam_BA" priority="10">
    <factor>
      <vehicle target="all"/>
      <location target="edges">
        <formula side="left">NV(BA)</formula>
        <formula side="operator">G</formula>
        <formula side="right">6</formula>
      </location>
      <time>5</time>
    </factor>
    <operation>
      <location target="edges">
        <edge>BA</edge>
      </location>
      <time>2*NV(BA)</time>
      <light>g</light>
    </operation>
  </policy>
  <policy id="jam_CB" priority="10">
    <factor>
      <vehicle target="all"/>
      <location target="edges">
        <formula side="left">NV(CB)</formula>
        <formula side="operator">G</formula>
        <formula side="right">6</formula>
      </location>
      <time>5</time>
    </factor>
    <operation>
      <location target="edges">
        <edge>CB</edge>
      </location>
      <time>2*NV(CB)</time>
      <light>g</light>
    </operation>
  </policy>
  <policy id="jam_DC" priority="10">
    <factor>
      <vehicle target="all"/>
      <location target="edges">
        <formula side="left">NV(DC)</formula>
        <formula side="operator">G</formula>
        <formula side="right">6</formula>
      </location>
      <time>5</time>
    </factor>
    <operation>
      <location target="edges">
        <edge>DC</edge>
      </location>
      <time>2*NV(DC)</time>
      <light>g</light>
    </operation>
  </policy>
  <policy id="jam_AD" priority="10">
    <factor>
      <vehicle target="all"/>
      <location target="edges">
        <formula side="left">NV(AD)</formula>
        <formula side="operator">G</formula>
        <formula side="right">6</formula>
      </location>
      <time>5</time>
    </factor>
    <operation>
      <location target="edges">
        <edge>AD</edge>
      </location>
      <time>2*NV(AD)</time>
      <light>g</light>
    </operation>
  </policy>

  <!-- With hardly anyone about, all lights blink, and the rules of the road apply. -->
  <policy id="low_traffic" priority="30">
    <factor>
      <vehicle target="all"/>
      <location target="all">
        <formula side="left">NV(ALL)</formula>
        <formula side="operator">L</formula>
        <formula side="right">10</formula>
      </location>
      <time>5</time>
    </factor>
    <operation>
      <location target="all"/>
      <time>10</time>
      <light>y</light>
    </operation>
  </policy>
</policySet>
