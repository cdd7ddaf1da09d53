<?xml version="1.0" encoding="UTF-8"?>
<!-- Written by sosie generate; checksum 22284f9300a48144a5493300eb756075. -->
<routes>
  <vType id="ambulance" vClass="emergency" length="7.69" maxSpeed="47.41" accel="2.53"/>
  <vType id="car" vClass="passenger" length="5.23" maxSpeed="52.07" accel="2.71"/>
  <vType id="truck" vClass="truck" length="7.27" maxSpeed="41.93" accel="1.47"/>
  <vehicle id="g0" type="truck" depart="3" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g1" type="car" depart="3" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g2" type="car" depart="5" departLane="best" departSpeed="max"><route edges="WA AB BN"/></vehicle>
  <vehicle id="g3" type="car" depart="7" departLane="best" departSpeed="max"><route edges="EC CD DS"/></vehicle>
  <vehicle id="g4" type="car" depart="9" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g5" type="car" depart="13" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g6" type="car" depart="15" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g7" type="car" depart="15" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g8" type="car" depart="18" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g9" type="car" depart="18" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g10" type="car" depart="19" departLane="best" departSpeed="max"><route edges="WA AB BN"/></vehicle>
  <vehicle id="g11" type="car" depart="19" departLane="best" departSpeed="max"><route edges="SD DA AW"/></vehicle>
  <vehicle id="g12" type="car" depart="20" departLane="best" departSpeed="max"><route edges="NB BC CD DS"/></vehicle>
  <vehicle id="g13" type="car" depart="24" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g14" type="car" depart="26" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g15" type="car" depart="26" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g16" type="car" depart="27" departLane="best" departSpeed="max"><route edges="SD DA AB BN"/></vehicle>
  <vehicle id="g17" type="car" depart="27" departLane="best" departSpeed="max"><route edges="SD DA AB BN"/></vehicle>
  <vehicle id="g18" type="car" depart="29" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g19" type="car" depart="31" departLane="best" departSpeed="max"><route edges="NB BC CD DS"/></vehicle>
  <vehicle id="g20" type="car" depart="33" departLane="best" departSpeed="max"><route edges="SD DC CE"/></vehicle>
  <vehicle id="g21" type="car" depart="34" departLane="best" departSpeed="max"><route edges="SD DA AB BN"/></vehicle>
  <vehicle id="g22" type="car" depart="35" departLane="best" departSpeed="max"><route edges="SD DC CE"/></vehicle>
  <vehicle id="g23" type="car" depart="39" departLane="best" departSpeed="max"><route edges="SD DA AW"/></vehicle>
  <vehicle id="g24" type="car" depart="41" departLane="best" departSpeed="max"><route edges="SD DA AW"/></vehicle>
  <vehicle id="g25" type="car" depart="43" departLane="best" departSpeed="max"><route edges="NB BA AW"/></vehicle>
  <vehicle id="g26" type="car" depart="43" departLane="best" departSpeed="max"><route edges="SD DC CE"/></vehicle>
  <vehicle id="g27" type="car" depart="44" departLane="best" departSpeed="max"><route edges="SD DC CE"/></vehicle>
  <vehicle id="g28" type="car" depart="45" departLane="best" departSpeed="max"><route edges="SD DC CE"/></vehicle>
  <vehicle id="g29" type="car" depart="45" departLane="best" departSpeed="max"><route edges="SD DA AW"/></vehicle>
  <vehicle id="g30" type="car" depart="46" departLane="best" departSpeed="max"><route edges="SD DC CE"/></vehicle>
  <vehicle id="g31" type="car" depart="49" departLane="best" departSpeed="max"><route edges="EC CD DS"/></vehicle>
  <vehicle id="g32" type="car" depart="50" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g33" type="car" depart="50" departLane="best" departSpeed="max"><route edges="SD DC CE"/></vehicle>
  <vehicle id="g34" type="car" depart="50" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g35" type="car" depart="50" departLane="best" departSpeed="max"><route edges="SD DC CE"/></vehicle>
  <vehicle id="g36" type="car" depart="51" departLane="best" departSpeed="max"><route edges="SD DC CE"/></vehicle>
  <vehicle id="g37" type="car" depart="59" departLane="best" departSpeed="max"><route edges="SD DA AW"/></vehicle>
  <vehicle id="g38" type="car" depart="62" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g39" type="car" depart="64" departLane="best" departSpeed="max"><route edges="SD DA AW"/></vehicle>
  <vehicle id="g40" type="car" depart="65" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g41" type="car" depart="65" departLane="best" departSpeed="max"><route edges="NB BA AW"/></vehicle>
  <vehicle id="g42" type="car" depart="67" departLane="best" departSpeed="max"><route edges="SD DA AW"/></vehicle>
  <vehicle id="g43" type="car" depart="70" departLane="best" departSpeed="max"><route edges="WA AB BN"/></vehicle>
  <vehicle id="g44" type="car" depart="73" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g45" type="car" depart="76" departLane="best" departSpeed="max"><route edges="SD DA AW"/></vehicle>
  <vehicle id="g46" type="car" depart="77" departLane="best" departSpeed="max"><route edges="SD DA AW"/></vehicle>
  <vehicle id="g47" type="car" depart="77" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g48" type="car" depart="78" departLane="best" departSpeed="max"><route edges="SD DA AW"/></vehicle>
  <vehicle id="g49" type="car" depart="79" departLane="best" departSpeed="max"><route edges="SD DC CE"/></vehicle>
  <vehicle id="g50" type="truck" depart="80" departLane="best" departSpeed="max"><route edges="SD DA AW"/></vehicle>
  <vehicle id="g51" type="car" depart="83" departLane="best" departSpeed="max"><route edges="SD DA AW"/></vehicle>
  <vehicle id="g52" type="car" depart="84" departLane="best" departSpeed="max"><route edges="SD DA AB BN"/></vehicle>
  <vehicle id="g53" type="car" depart="84" departLane="best" departSpeed="max"><route edges="EC CB BN"/></vehicle>
  <vehicle id="g54" type="car" depart="84" departLane="best" departSpeed="max"><route edges="SD DA AW"/></vehicle>
  <vehicle id="g55" type="car" depart="85" departLane="best" departSpeed="max"><route edges="SD DC CE"/></vehicle>
  <vehicle id="g56" type="car" depart="92" departLane="best" departSpeed="max"><route edges="SD DA AW"/></vehicle>
  <vehicle id="g57" type="car" depart="97" departLane="best" departSpeed="max"><route edges="SD DA AW"/></vehicle>
  <vehicle id="g58" type="truck" depart="98" departLane="best" departSpeed="max"><route edges="SD DC CE"/></vehicle>
  <vehicle id="g59" type="car" depart="99" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g60" type="car" depart="101" departLane="best" departSpeed="max"><route edges="SD DA AW"/></vehicle>
  <vehicle id="g61" type="car" depart="102" departLane="best" departSpeed="max"><route edges="SD DA AW"/></vehicle>
  <vehicle id="g62" type="car" depart="104" departLane="best" departSpeed="max"><route edges="SD DA AW"/></vehicle>
  <vehicle id="g63" type="car" depart="105" departLane="best" departSpeed="max"><route edges="WA AB BN"/></vehicle>
  <vehicle id="g64" type="car" depart="106" departLane="best" departSpeed="max"><route edges="SD DA AB BN"/></vehicle>
  <vehicle id="g65" type="car" depart="106" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g66" type="car" depart="106" departLane="best" departSpeed="max"><route edges="EC CB BN"/></vehicle>
  <vehicle id="g67" type="car" depart="107" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g68" type="ambulance" depart="107" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g69" type="ambulance" depart="110" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g70" type="ambulance" depart="113" departLane="best" departSpeed="max"><route edges="SD DC CE"/></vehicle>
  <vehicle id="g71" type="truck" depart="114" departLane="best" departSpeed="max"><route edges="SD DA AW"/></vehicle>
  <vehicle id="g72" type="car" depart="115" departLane="best" departSpeed="max"><route edges="SD DA AW"/></vehicle>
  <vehicle id="g73" type="truck" depart="115" departLane="best" departSpeed="max"><route edges="EC CB BN"/></vehicle>
  <vehicle id="g74" type="car" depart="116" departLane="best" departSpeed="max"><route edges="SD DA AW"/></vehicle>
  <vehicle id="g75" type="car" depart="119" departLane="best" departSpeed="max"><route edges="SD DC CE"/></vehicle>
  <vehicle id="g76" type="car" depart="120" departLane="best" departSpeed="max"><route edges="SD DA AW"/></vehicle>
  <vehicle id="g77" type="car" depart="121" departLane="best" departSpeed="max"><route edges="SD DA AW"/></vehicle>
  <vehicle id="g78" type="car" depart="122" departLane="best" departSpeed="max"><route edges="EC CB BN"/></vehicle>
  <vehicle id="g79" type="car" depart="124" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g80" type="car" depart="125" departLane="best" departSpeed="max"><route edges="SD DC CE"/></vehicle>
  <vehicle id="g81" type="car" depart="125" departLane="best" departSpeed="max"><route edges="WA AB BN"/></vehicle>
  <vehicle id="g82" type="car" depart="126" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g83" type="car" depart="130" departLane="best" departSpeed="max"><route edges="SD DC CE"/></vehicle>
  <vehicle id="g84" type="car" depart="131" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g85" type="car" depart="134" departLane="best" departSpeed="max"><route edges="SD DA AB BN"/></vehicle>
  <vehicle id="g86" type="car" depart="138" departLane="best" departSpeed="max"><route edges="SD DC CE"/></vehicle>
  <vehicle id="g87" type="car" depart="139" departLane="best" departSpeed="max"><route edges="EC CB BN"/></vehicle>
  <vehicle id="g88" type="car" depart="141" departLane="best" departSpeed="max"><route edges="EC CD DS"/></vehicle>
  <vehicle id="g89" type="car" depart="147" departLane="best" departSpeed="max"><route edges="WA AB BN"/></vehicle>
  <vehicle id="g90" type="car" depart="147" departLane="best" departSpeed="max"><route edges="SD DC CE"/></vehicle>
  <vehicle id="g91" type="car" depart="150" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g92" type="car" depart="150" departLane="best" departSpeed="max"><route edges="EC CB BN"/></vehicle>
  <vehicle id="g93" type="car" depart="151" departLane="best" departSpeed="max"><route edges="SD DC CE"/></vehicle>
  <vehicle id="g94" type="car" depart="154" departLane="best" departSpeed="max"><route edges="SD DC CE"/></vehicle>
  <vehicle id="g95" type="car" depart="155" departLane="best" departSpeed="max"><route edges="SD DC CE"/></vehicle>
  <vehicle id="g96" type="car" depart="156" departLane="best" departSpeed="max"><route edges="WA AB BN"/></vehicle>
  <vehicle id="g97" type="car" depart="158" departLane="best" departSpeed="max"><route edges="SD DC CE"/></vehicle>
  <vehicle id="g98" type="car" depart="164" departLane="best" departSpeed="max"><route edges="EC CB BN"/></vehicle>
  <vehicle id="g99" type="car" depart="164" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g100" type="car" depart="172" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g101" type="car" depart="174" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g102" type="car" depart="176" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g103" type="car" depart="176" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g104" type="car" depart="178" departLane="best" departSpeed="max"><route edges="WA AB BN"/></vehicle>
  <vehicle id="g105" type="car" depart="180" departLane="best" departSpeed="max"><route edges="WA AB BN"/></vehicle>
  <vehicle id="g106" type="car" depart="184" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g107" type="car" depart="189" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g108" type="car" depart="189" departLane="best" departSpeed="max"><route edges="SD DC CE"/></vehicle>
  <vehicle id="g109" type="car" depart="189" departLane="best" departSpeed="max"><route edges="SD DA AB BN"/></vehicle>
  <vehicle id="g110" type="car" depart="191" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g111" type="car" depart="193" departLane="best" departSpeed="max"><route edges="SD DA AB BN"/></vehicle>
  <vehicle id="g112" type="car" depart="196" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g113" type="car" depart="197" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g114" type="car" depart="198" departLane="best" departSpeed="max"><route edges="SD DA AB BN"/></vehicle>
  <vehicle id="g115" type="car" depart="201" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g116" type="car" depart="201" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g117" type="car" depart="201" departLane="best" departSpeed="max"><route edges="SD DA AB BN"/></vehicle>
  <vehicle id="g118" type="car" depart="203" departLane="best" departSpeed="max"><route edges="SD DA AB BN"/></vehicle>
  <vehicle id="g119" type="car" depart="204" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g120" type="car" depart="204" departLane="best" departSpeed="max"><route edges="SD DA AB BN"/></vehicle>
  <vehicle id="g121" type="car" depart="206" departLane="best" departSpeed="max"><route edges="SD DA AB BN"/></vehicle>
  <vehicle id="g122" type="car" depart="207" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g123" type="car" depart="208" departLane="best" departSpeed="max"><route edges="SD DA AB BN"/></vehicle>
  <vehicle id="g124" type="car" depart="209" departLane="best" departSpeed="max"><route edges="SD DA AB BC CE"/></vehicle>
  <vehicle id="g125" type="car" depart="209" departLane="best" departSpeed="max"><route edges="SD DA AB BN"/></vehicle>
  <vehicle id="g126" type="car" depart="210" departLane="best" departSpeed="max"><route edges="SD DA AB BN"/></vehicle>
  <vehicle id="g127" type="car" depart="211" departLane="best" departSpeed="max"><route edges="SD DA AW"/></vehicle>
  <vehicle id="g128" type="truck" depart="212" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g129" type="car" depart="214" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g130" type="car" depart="214" departLane="best" departSpeed="max"><route edges="SD DA AB BN"/></vehicle>
  <vehicle id="g131" type="car" depart="215" departLane="best" departSpeed="max"><route edges="WA AB BC CD DS"/></vehicle>
  <vehicle id="g132" type="car" depart="215" departLane="best" departSpeed="max"><route edges="SD DA AB BN"/></vehicle>
  <vehicle id="g133" type="car" depart="216" departLane="best" departSpeed="max"><route edges="EC CB BN"/></vehicle>
  <vehicle id="g134" type="car" depart="216" departLane="best" departSpeed="max"><route edges="SD DA AW"/></vehicle>
  <vehicle id="g135" type="car" depart="216" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g136" type="car" depart="217" departLane="best" departSpeed="max"><route edges="SD DA AB BN"/></vehicle>
  <vehicle id="g137" type="car" depart="217" departLane="best" departSpeed="max"><route edges="SD DA AW"/></vehicle>
  <vehicle id="g138" type="car" depart="217" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g139" type="car" depart="218" departLane="best" departSpeed="max"><route edges="SD DC CE"/></vehicle>
  <vehicle id="g140" type="car" depart="219" departLane="best" departSpeed="max"><route edges="SD DA AW"/></vehicle>
  <vehicle id="g141" type="car" depart="219" departLane="best" departSpeed="max"><route edges="SD DA AW"/></vehicle>
  <vehicle id="g142" type="car" depart="221" departLane="best" departSpeed="max"><route edges="SD DA AB BN"/></vehicle>
  <vehicle id="g143" type="car" depart="221" departLane="best" departSpeed="max"><route edges="SD DA AB BN"/></vehicle>
  <vehicle id="g144" type="car" depart="224" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g145" type="car" depart="224" departLane="best" departSpeed="max"><route edges="EC CD DS"/></vehicle>
  <vehicle id="g146" type="car" depart="224" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g147" type="car" depart="228" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g148" type="car" depart="231" departLane="best" departSpeed="max"><route edges="SD DA AW"/></vehicle>
  <vehicle id="g149" type="car" depart="231" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g150" type="truck" depart="235" departLane="best" departSpeed="max"><route edges="SD DA AW"/></vehicle>
  <vehicle id="g151" type="car" depart="236" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
</routes>
