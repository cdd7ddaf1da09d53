<?xml version="1.0" encoding="UTF-8"?>

<!-- generated on 2026-12-26 07:15:55 by Eclipse SUMO netconvert Version 1.15.0
<configuration xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="http://sumo.dlr.de/xsd/netconvertConfiguration.xsd">

    <input>
        <node-files value="district.nod.xml"/>
        <edge-files value="district.edg.xml"/>
    </input>

    <output>
        <output-file value="district.net.xml"/>
    </output>

    <tls_building>
        <tls.cycle.time value="54"/>
        <tls.layout value="incoming"/>
    </tls_building>

    <junctions>
        <no-turnarounds value="true"/>
    </junctions>

    <report>
        <xml-validation value="never"/>
    </report>

</configuration>
-->

<net version="1.9" junctionCornerDetail="5" limitTurnSpeed="5.50" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="http://sumo.dlr.de/xsd/net_file.xsd">

    <location netOffset="180.00,180.00" convBoundary="0.00,0.00,580.00,520.00" origBoundary="-180.00,-180.00,400.00,340.00" projParameter="!"/>

    <edge id=":A_0" function="internal">
        <lane id=":A_0_0" index="0" speed="13.90" length="14.40" shape="187.20,341.60 172.80,341.60"/>
    </edge>
    <edge id=":A_1" function="internal">
        <lane id=":A_1_0" index="0" speed="8.00" length="14.19" shape="187.20,341.60 183.35,341.05 180.60,339.40 178.95,336.65 178.40,332.80"/>
    </edge>
    <edge id=":A_2" function="internal">
        <lane id=":A_2_0" index="0" speed="6.51" length="9.03" shape="181.60,332.80 181.95,335.25 183.00,337.00 184.75,338.05 187.20,338.40"/>
    </edge>
    <edge id=":A_3" function="internal">
        <lane id=":A_3_0" index="0" speed="8.00" length="14.19" shape="181.60,332.80 181.05,336.65 179.40,339.40 176.65,341.05 172.80,341.60"/>
    </edge>
    <edge id=":A_4" function="internal">
        <lane id=":A_4_0" index="0" speed="6.51" length="9.03" shape="172.80,338.40 175.25,338.05 177.00,337.00 178.05,335.25 178.40,332.80"/>
    </edge>
    <edge id=":A_5" function="internal">
        <lane id=":A_5_0" index="0" speed="13.90" length="14.40" shape="172.80,338.40 187.20,338.40"/>
    </edge>
    <edge id=":B_0" function="internal">
        <lane id=":B_0_0" index="0" speed="6.51" length="9.03" shape="398.40,347.20 398.05,344.75 397.00,343.00 395.25,341.95 392.80,341.60"/>
    </edge>
    <edge id=":B_1" function="internal">
        <lane id=":B_1_0" index="0" speed="13.90" length="14.40" shape="398.40,347.20 398.40,332.80"/>
    </edge>
    <edge id=":B_2" function="internal">
        <lane id=":B_2_0" index="0" speed="13.90" length="14.40" shape="401.60,332.80 401.60,347.20"/>
    </edge>
    <edge id=":B_3" function="internal">
        <lane id=":B_3_0" index="0" speed="8.00" length="14.19" shape="401.60,332.80 401.05,336.65 399.40,339.40 396.65,341.05 392.80,341.60"/>
    </edge>
    <edge id=":B_4" function="internal">
        <lane id=":B_4_0" index="0" speed="6.51" length="9.03" shape="392.80,338.40 395.25,338.05 397.00,337.00 398.05,335.25 398.40,332.80"/>
    </edge>
    <edge id=":B_5" function="internal">
        <lane id=":B_5_0" index="0" speed="8.00" length="14.19" shape="392.80,338.40 396.65,338.95 399.40,340.60 401.05,343.35 401.60,347.20"/>
    </edge>
    <edge id=":C_0" function="internal">
        <lane id=":C_0_0" index="0" speed="6.51" length="9.03" shape="398.40,187.20 398.05,184.75 397.00,183.00 395.25,181.95 392.80,181.60"/>
    </edge>
    <edge id=":C_1" function="internal">
        <lane id=":C_1_0" index="0" speed="8.00" length="14.19" shape="398.40,187.20 398.95,183.35 400.60,180.60 403.35,178.95 407.20,178.40"/>
    </edge>
    <edge id=":C_2" function="internal">
        <lane id=":C_2_0" index="0" speed="6.51" length="9.03" shape="407.20,181.60 404.75,181.95 403.00,183.00 401.95,184.75 401.60,187.20"/>
    </edge>
    <edge id=":C_3" function="internal">
        <lane id=":C_3_0" index="0" speed="13.90" length="14.40" shape="407.20,181.60 392.80,181.60"/>
    </edge>
    <edge id=":C_4" function="internal">
        <lane id=":C_4_0" index="0" speed="13.90" length="14.40" shape="392.80,178.40 407.20,178.40"/>
    </edge>
    <edge id=":C_5" function="internal">
        <lane id=":C_5_0" index="0" speed="8.00" length="14.19" shape="392.80,178.40 396.65,178.95 399.40,180.60 401.05,183.35 401.60,187.20"/>
    </edge>
    <edge id=":D_0" function="internal">
        <lane id=":D_0_0" index="0" speed="13.90" length="14.40" shape="178.40,187.20 178.40,172.80"/>
    </edge>
    <edge id=":D_1" function="internal">
        <lane id=":D_1_0" index="0" speed="8.00" length="14.19" shape="178.40,187.20 178.95,183.35 180.60,180.60 183.35,178.95 187.20,178.40"/>
    </edge>
    <edge id=":D_2" function="internal">
        <lane id=":D_2_0" index="0" speed="6.51" length="9.03" shape="187.20,181.60 184.75,181.95 183.00,183.00 181.95,184.75 181.60,187.20"/>
    </edge>
    <edge id=":D_3" function="internal">
        <lane id=":D_3_0" index="0" speed="8.00" length="14.19" shape="187.20,181.60 183.35,181.05 180.60,179.40 178.95,176.65 178.40,172.80"/>
    </edge>
    <edge id=":D_4" function="internal">
        <lane id=":D_4_0" index="0" speed="6.51" length="9.03" shape="181.60,172.80 181.95,175.25 183.00,177.00 184.75,178.05 187.20,178.40"/>
    </edge>
    <edge id=":D_5" function="internal">
        <lane id=":D_5_0" index="0" speed="13.90" length="14.40" shape="181.60,172.80 181.60,187.20"/>
    </edge>

    <edge id="AB" from="A" to="B" priority="-1">
        <lane id="AB_0" index="0" speed="13.90" length="205.60" shape="187.20,338.40 392.80,338.40"/>
    </edge>
    <edge id="AD" from="A" to="D" priority="-1">
        <lane id="AD_0" index="0" speed="13.90" length="145.60" shape="178.40,332.80 178.40,187.20"/>
    </edge>
    <edge id="AW" from="A" to="W" priority="-1">
        <lane id="AW_0" index="0" speed="13.90" length="172.80" shape="172.80,341.60 0.00,341.60"/>
    </edge>
    <edge id="BA" from="B" to="A" priority="-1">
        <lane id="BA_0" index="0" speed="13.90" length="205.60" shape="392.80,341.60 187.20,341.60"/>
    </edge>
    <edge id="BC" from="B" to="C" priority="-1">
        <lane id="BC_0" index="0" speed="13.90" length="145.60" shape="398.40,332.80 398.40,187.20"/>
    </edge>
    <edge id="BN" from="B" to="N" priority="-1">
        <lane id="BN_0" index="0" speed="13.90" length="172.80" shape="401.60,347.20 401.60,520.00"/>
    </edge>
    <edge id="CB" from="C" to="B" priority="-1">
        <lane id="CB_0" index="0" speed="13.90" length="145.60" shape="401.60,187.20 401.60,332.80"/>
    </edge>
    <edge id="CD" from="C" to="D" priority="-1">
        <lane id="CD_0" index="0" speed="13.90" length="205.60" shape="392.80,181.60 187.20,181.60"/>
    </edge>
    <edge id="CE" from="C" to="E" priority="-1">
        <lane id="CE_0" index="0" speed="13.90" length="172.80" shape="407.20,178.40 580.00,178.40"/>
    </edge>
    <edge id="DA" from="D" to="A" priority="-1">
        <lane id="DA_0" index="0" speed="13.90" length="145.60" shape="181.60,187.20 181.60,332.80"/>
    </edge>
    <edge id="DC" from="D" to="C" priority="-1">
        <lane id="DC_0" index="0" speed="13.90" length="205.60" shape="187.20,178.40 392.80,178.40"/>
    </edge>
    <edge id="DS" from="D" to="S" priority="-1">
        <lane id="DS_0" index="0" speed="13.90" length="172.80" shape="178.40,172.80 178.40,0.00"/>
    </edge>
    <edge id="EC" from="E" to="C" priority="-1">
        <lane id="EC_0" index="0" speed="13.90" length="172.80" shape="580.00,181.60 407.20,181.60"/>
    </edge>
    <edge id="NB" from="N" to="B" priority="-1">
        <lane id="NB_0" index="0" speed="13.90" length="172.80" shape="398.40,520.00 398.40,347.20"/>
    </edge>
    <edge id="SD" from="S" to="D" priority="-1">
        <lane id="SD_0" index="0" speed="13.90" length="172.80" shape="181.60,0.00 181.60,172.80"/>
    </edge>
    <edge id="WA" from="W" to="A" priority="-1">
        <lane id="WA_0" index="0" speed="13.90" length="172.80" shape="0.00,338.40 172.80,338.40"/>
    </edge>

    <tlLogic id="A" type="static" programID="0" offset="0">
        <phase duration="15" state="GGrrrr"/>
        <phase duration="3"  state="yyrrrr"/>
        <phase duration="15" state="rrGGrr"/>
        <phase duration="3"  state="rryyrr"/>
        <phase duration="15" state="rrrrGG"/>
        <phase duration="3"  state="rrrryy"/>
    </tlLogic>
    <tlLogic id="B" type="static" programID="0" offset="0">
        <phase duration="15" state="GGrrrr"/>
        <phase duration="3"  state="yyrrrr"/>
        <phase duration="15" state="rrGGrr"/>
        <phase duration="3"  state="rryyrr"/>
        <phase duration="15" state="rrrrGG"/>
        <phase duration="3"  state="rrrryy"/>
    </tlLogic>
    <tlLogic id="C" type="static" programID="0" offset="0">
        <phase duration="15" state="GGrrrr"/>
        <phase duration="3"  state="yyrrrr"/>
        <phase duration="15" state="rrGGrr"/>
        <phase duration="3"  state="rryyrr"/>
        <phase duration="15" state="rrrrGG"/>
        <phase duration="3"  state="rrrryy"/>
    </tlLogic>
    <tlLogic id="D" type="static" programID="0" offset="0">
        <phase duration="15" state="GGrrrr"/>
        <phase duration="3"  state="yyrrrr"/>
        <phase duration="15" state="rrGGrr"/>
        <phase duration="3"  state="rryyrr"/>
        <phase duration="15" state="rrrrGG"/>
        <phase duration="3"  state="rrrryy"/>
    </tlLogic>

    <junction id="A" type="traffic_light" x="180.00" y="340.00" incLanes="BA_0 DA_0 WA_0" intLanes=":A_0_0 :A_1_0 :A_2_0 :A_3_0 :A_4_0 :A_5_0" shape="187.20,343.20 187.20,336.80 184.98,336.36 184.20,335.80 183.64,335.02 183.31,334.02 183.20,332.80 176.80,332.80 176.36,335.02 175.80,335.80 175.02,336.36 174.02,336.69 172.80,336.80 172.80,343.20">
        <request index="0" response="000000" foes="001000" cont="0"/>
        <request index="1" response="110000" foes="111000" cont="0"/>
        <request index="2" response="100000" foes="100000" cont="0"/>
        <request index="3" response="100011" foes="100011" cont="0"/>
        <request index="4" response="000000" foes="000010" cont="0"/>
        <request index="5" response="000000" foes="001110" cont="0"/>
    </junction>
    <junction id="B" type="traffic_light" x="400.00" y="340.00" incLanes="NB_0 CB_0 AB_0" intLanes=":B_0_0 :B_1_0 :B_2_0 :B_3_0 :B_4_0 :B_5_0" shape="396.80,347.20 403.20,347.20 403.20,332.80 396.80,332.80 396.36,335.02 395.80,335.80 395.02,336.36 394.02,336.69 392.80,336.80 392.80,343.20 395.02,343.64 395.80,344.20 396.36,344.98 396.69,345.98">
        <request index="0" response="000000" foes="001000" cont="0"/>
        <request index="1" response="000000" foes="111000" cont="0"/>
        <request index="2" response="000000" foes="100000" cont="0"/>
        <request index="3" response="000011" foes="100011" cont="0"/>
        <request index="4" response="000010" foes="000010" cont="0"/>
        <request index="5" response="001110" foes="001110" cont="0"/>
    </junction>
    <junction id="C" type="traffic_light" x="400.00" y="180.00" incLanes="BC_0 EC_0 DC_0" intLanes=":C_0_0 :C_1_0 :C_2_0 :C_3_0 :C_4_0 :C_5_0" shape="396.80,187.20 403.20,187.20 403.64,184.98 404.20,184.20 404.98,183.64 405.98,183.31 407.20,183.20 407.20,176.80 392.80,176.80 392.80,183.20 395.02,183.64 395.80,184.20 396.36,184.98 396.69,185.98">
        <request index="0" response="001000" foes="001000" cont="0"/>
        <request index="1" response="111000" foes="111000" cont="0"/>
        <request index="2" response="000000" foes="100000" cont="0"/>
        <request index="3" response="000000" foes="100011" cont="0"/>
        <request index="4" response="000000" foes="000010" cont="0"/>
        <request index="5" response="001100" foes="001110" cont="0"/>
    </junction>
    <junction id="D" type="traffic_light" x="180.00" y="180.00" incLanes="AD_0 CD_0 SD_0" intLanes=":D_0_0 :D_1_0 :D_2_0 :D_3_0 :D_4_0 :D_5_0" shape="176.80,187.20 183.20,187.20 183.64,184.98 184.20,184.20 184.98,183.64 185.98,183.31 187.20,183.20 187.20,176.80 184.98,176.36 184.20,175.80 183.64,175.02 183.31,174.02 183.20,172.80 176.80,172.80">
        <request index="0" response="000000" foes="001000" cont="0"/>
        <request index="1" response="110000" foes="111000" cont="0"/>
        <request index="2" response="100000" foes="100000" cont="0"/>
        <request index="3" response="100011" foes="100011" cont="0"/>
        <request index="4" response="000000" foes="000010" cont="0"/>
        <request index="5" response="000000" foes="001110" cont="0"/>
    </junction>
    <junction id="E" type="dead_end" x="580.00" y="180.00" incLanes="CE_0" intLanes="" shape="580.00,180.00 580.00,176.80 580.00,180.00"/>
    <junction id="N" type="dead_end" x="400.00" y="520.00" incLanes="BN_0" intLanes="" shape="400.00,520.00 403.20,520.00 400.00,520.00"/>
    <junction id="S" type="dead_end" x="180.00" y="0.00" incLanes="DS_0" intLanes="" shape="180.00,0.00 176.80,0.00 180.00,0.00"/>
    <junction id="W" type="dead_end" x="0.00" y="340.00" incLanes="AW_0" intLanes="" shape="0.00,340.00 0.00,343.20 0.00,340.00"/>

    <connection from="AB" to="BC" fromLane="0" toLane="0" via=":B_4_0" tl="B" linkIndex="4" dir="r" state="o"/>
    <connection from="AB" to="BN" fromLane="0" toLane="0" via=":B_5_0" tl="B" linkIndex="5" dir="l" state="o"/>
    <connection from="AD" to="DS" fromLane="0" toLane="0" via=":D_0_0" tl="D" linkIndex="0" dir="s" state="O"/>
    <connection from="AD" to="DC" fromLane="0" toLane="0" via=":D_1_0" tl="D" linkIndex="1" dir="l" state="o"/>
    <connection from="BA" to="AW" fromLane="0" toLane="0" via=":A_0_0" tl="A" linkIndex="0" dir="s" state="O"/>
    <connection from="BA" to="AD" fromLane="0" toLane="0" via=":A_1_0" tl="A" linkIndex="1" dir="l" state="o"/>
    <connection from="BC" to="CD" fromLane="0" toLane="0" via=":C_0_0" tl="C" linkIndex="0" dir="r" state="o"/>
    <connection from="BC" to="CE" fromLane="0" toLane="0" via=":C_1_0" tl="C" linkIndex="1" dir="l" state="o"/>
    <connection from="CB" to="BN" fromLane="0" toLane="0" via=":B_2_0" tl="B" linkIndex="2" dir="s" state="O"/>
    <connection from="CB" to="BA" fromLane="0" toLane="0" via=":B_3_0" tl="B" linkIndex="3" dir="l" state="o"/>
    <connection from="CD" to="DA" fromLane="0" toLane="0" via=":D_2_0" tl="D" linkIndex="2" dir="r" state="o"/>
    <connection from="CD" to="DS" fromLane="0" toLane="0" via=":D_3_0" tl="D" linkIndex="3" dir="l" state="o"/>
    <connection from="DA" to="AB" fromLane="0" toLane="0" via=":A_2_0" tl="A" linkIndex="2" dir="r" state="o"/>
    <connection from="DA" to="AW" fromLane="0" toLane="0" via=":A_3_0" tl="A" linkIndex="3" dir="l" state="o"/>
    <connection from="DC" to="CE" fromLane="0" toLane="0" via=":C_4_0" tl="C" linkIndex="4" dir="s" state="O"/>
    <connection from="DC" to="CB" fromLane="0" toLane="0" via=":C_5_0" tl="C" linkIndex="5" dir="l" state="o"/>
    <connection from="EC" to="CB" fromLane="0" toLane="0" via=":C_2_0" tl="C" linkIndex="2" dir="r" state="O"/>
    <connection from="EC" to="CD" fromLane="0" toLane="0" via=":C_3_0" tl="C" linkIndex="3" dir="s" state="O"/>
    <connection from="NB" to="BA" fromLane="0" toLane="0" via=":B_0_0" tl="B" linkIndex="0" dir="r" state="O"/>
    <connection from="NB" to="BC" fromLane="0" toLane="0" via=":B_1_0" tl="B" linkIndex="1" dir="s" state="O"/>
    <connection from="SD" to="DC" fromLane="0" toLane="0" via=":D_4_0" tl="D" linkIndex="4" dir="r" state="O"/>
    <connection from="SD" to="DA" fromLane="0" toLane="0" via=":D_5_0" tl="D" linkIndex="5" dir="s" state="O"/>
    <connection from="WA" to="AD" fromLane="0" toLane="0" via=":A_4_0" tl="A" linkIndex="4" dir="r" state="O"/>
    <connection from="WA" to="AB" fromLane="0" toLane="0" via=":A_5_0" tl="A" linkIndex="5" dir="s" state="O"/>

    <connection from=":A_0" to="AW" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":A_1" to="AD" fromLane="0" toLane="0" dir="l" state="M"/>
    <connection from=":A_2" to="AB" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":A_3" to="AW" fromLane="0" toLane="0" dir="l" state="M"/>
    <connection from=":A_4" to="AD" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":A_5" to="AB" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":B_0" to="BA" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":B_1" to="BC" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":B_2" to="BN" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":B_3" to="BA" fromLane="0" toLane="0" dir="l" state="M"/>
    <connection from=":B_4" to="BC" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":B_5" to="BN" fromLane="0" toLane="0" dir="l" state="M"/>
    <connection from=":C_0" to="CD" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":C_1" to="CE" fromLane="0" toLane="0" dir="l" state="M"/>
    <connection from=":C_2" to="CB" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":C_3" to="CD" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":C_4" to="CE" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":C_5" to="CB" fromLane="0" toLane="0" dir="l" state="M"/>
    <connection from=":D_0" to="DS" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":D_1" to="DC" fromLane="0" toLane="0" dir="l" state="M"/>
    <connection from=":D_2" to="DA" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":D_3" to="DS" fromLane="0" toLane="0" dir="l" state="M"/>
    <connection from=":D_4" to="DC" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":D_5" to="DA" fromLane="0" toLane="0" dir="s" state="M"/>

</net>
