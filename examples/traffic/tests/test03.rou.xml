<?xml version="1.0" encoding="UTF-8"?>
<!-- Written by sosie generate; checksum d40df3f9b74f72e39f3dddf99c86477d. -->
<routes>
  <vType id="ambulance" vClass="emergency" length="5.73" maxSpeed="45.74" accel="3.08"/>
  <vType id="car" vClass="passenger" length="4.29" maxSpeed="63.85" accel="2.77"/>
  <vType id="truck" vClass="truck" length="6.09" maxSpeed="39.63" accel="1.35"/>
  <vehicle id="g0" type="car" depart="5" departLane="best" departSpeed="max"><route edges="SD DC CE"/></vehicle>
  <vehicle id="g1" type="car" depart="5" departLane="best" departSpeed="max"><route edges="EC CD DS"/></vehicle>
  <vehicle id="g2" type="truck" depart="8" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g3" type="car" depart="8" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g4" type="car" depart="11" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g5" type="car" depart="12" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g6" type="car" depart="12" departLane="best" departSpeed="max"><route edges="EC CD DS"/></vehicle>
  <vehicle id="g7" type="car" depart="14" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g8" type="truck" depart="19" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g9" type="car" depart="23" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g10" type="car" depart="26" departLane="best" departSpeed="max"><route edges="EC CD DS"/></vehicle>
  <vehicle id="g11" type="car" depart="26" departLane="best" departSpeed="max"><route edges="EC CD DS"/></vehicle>
  <vehicle id="g12" type="car" depart="28" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g13" type="car" depart="29" departLane="best" departSpeed="max"><route edges="EC CD DS"/></vehicle>
  <vehicle id="g14" type="car" depart="30" departLane="best" departSpeed="max"><route edges="EC CD DS"/></vehicle>
  <vehicle id="g15" type="car" depart="31" departLane="best" departSpeed="max"><route edges="EC CD DS"/></vehicle>
  <vehicle id="g16" type="car" depart="34" departLane="best" departSpeed="max"><route edges="NB BC CD DS"/></vehicle>
  <vehicle id="g17" type="car" depart="35" departLane="best" departSpeed="max"><route edges="SD DA AW"/></vehicle>
  <vehicle id="g18" type="car" depart="37" departLane="best" departSpeed="max"><route edges="EC CD DS"/></vehicle>
  <vehicle id="g19" type="car" depart="37" departLane="best" departSpeed="max"><route edges="NB BC CD DS"/></vehicle>
  <vehicle id="g20" type="truck" depart="39" departLane="best" departSpeed="max"><route edges="EC CB BN"/></vehicle>
  <vehicle id="g21" type="truck" depart="40" departLane="best" departSpeed="max"><route edges="EC CD DS"/></vehicle>
  <vehicle id="g22" type="car" depart="45" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g23" type="car" depart="46" departLane="best" departSpeed="max"><route edges="EC CB BN"/></vehicle>
  <vehicle id="g24" type="car" depart="47" departLane="best" departSpeed="max"><route edges="EC CD DS"/></vehicle>
  <vehicle id="g25" type="car" depart="48" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g26" type="car" depart="50" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g27" type="car" depart="52" departLane="best" departSpeed="max"><route edges="NB BC CD DS"/></vehicle>
  <vehicle id="g28" type="car" depart="52" departLane="best" departSpeed="max"><route edges="EC CB BN"/></vehicle>
  <vehicle id="g29" type="car" depart="56" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g30" type="truck" depart="57" departLane="best" departSpeed="max"><route edges="EC CB BN"/></vehicle>
  <vehicle id="g31" type="car" depart="59" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g32" type="car" depart="60" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g33" type="car" depart="63" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g34" type="car" depart="63" departLane="best" departSpeed="max"><route edges="EC CD DS"/></vehicle>
  <vehicle id="g35" type="car" depart="64" departLane="best" departSpeed="max"><route edges="EC CB BN"/></vehicle>
  <vehicle id="g36" type="car" depart="69" departLane="best" departSpeed="max"><route edges="NB BA AW"/></vehicle>
  <vehicle id="g37" type="car" depart="70" departLane="best" departSpeed="max"><route edges="EC CB BN"/></vehicle>
  <vehicle id="g38" type="car" depart="71" departLane="best" departSpeed="max"><route edges="EC CD DS"/></vehicle>
  <vehicle id="g39" type="car" depart="74" departLane="best" departSpeed="max"><route edges="EC CB BN"/></vehicle>
  <vehicle id="g40" type="car" depart="76" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g41" type="car" depart="76" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g42" type="car" depart="78" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g43" type="car" depart="78" departLane="best" departSpeed="max"><route edges="EC CD DS"/></vehicle>
  <vehicle id="g44" type="car" depart="82" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g45" type="car" depart="85" departLane="best" departSpeed="max"><route edges="NB BA AW"/></vehicle>
  <vehicle id="g46" type="car" depart="85" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g47" type="car" depart="86" departLane="best" departSpeed="max"><route edges="EC CD DS"/></vehicle>
  <vehicle id="g48" type="car" depart="87" departLane="best" departSpeed="max"><route edges="EC CD DS"/></vehicle>
  <vehicle id="g49" type="car" depart="88" departLane="best" departSpeed="max"><route edges="SD DA AB BN"/></vehicle>
  <vehicle id="g50" type="car" depart="92" departLane="best" departSpeed="max"><route edges="EC CB BN"/></vehicle>
  <vehicle id="g51" type="truck" depart="95" departLane="best" departSpeed="max"><route edges="NB BC CE"/></vehicle>
  <vehicle id="g52" type="car" depart="99" departLane="best" departSpeed="max"><route edges="EC CB BN"/></vehicle>
  <vehicle id="g53" type="car" depart="100" departLane="best" departSpeed="max"><route edges="NB BA AW"/></vehicle>
  <vehicle id="g54" type="car" depart="101" departLane="best" departSpeed="max"><route edges="EC CB BN"/></vehicle>
  <vehicle id="g55" type="car" depart="102" departLane="best" departSpeed="max"><route edges="NB BA AW"/></vehicle>
  <vehicle id="g56" type="truck" depart="102" departLane="best" departSpeed="max"><route edges="SD DA AW"/></vehicle>
  <vehicle id="g57" type="car" depart="102" departLane="best" departSpeed="max"><route edges="NB BA AW"/></vehicle>
  <vehicle id="g58" type="car" depart="104" departLane="best" departSpeed="max"><route edges="NB BA AW"/></vehicle>
  <vehicle id="g59" type="car" depart="104" departLane="best" departSpeed="max"><route edges="NB BC CE"/></vehicle>
  <vehicle id="g60" type="car" depart="108" departLane="best" departSpeed="max"><route edges="EC CB BN"/></vehicle>
  <vehicle id="g61" type="car" depart="109" departLane="best" departSpeed="max"><route edges="EC CB BN"/></vehicle>
  <vehicle id="g62" type="car" depart="109" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g63" type="car" depart="109" departLane="best" departSpeed="max"><route edges="EC CB BN"/></vehicle>
  <vehicle id="g64" type="car" depart="110" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g65" type="truck" depart="111" departLane="best" departSpeed="max"><route edges="EC CB BN"/></vehicle>
  <vehicle id="g66" type="car" depart="112" departLane="best" departSpeed="max"><route edges="WA AB BN"/></vehicle>
  <vehicle id="g67" type="truck" depart="112" departLane="best" departSpeed="max"><route edges="EC CB BN"/></vehicle>
  <vehicle id="g68" type="car" depart="113" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g69" type="truck" depart="113" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g70" type="car" depart="115" departLane="best" departSpeed="max"><route edges="EC CB BN"/></vehicle>
  <vehicle id="g71" type="car" depart="116" departLane="best" departSpeed="max"><route edges="NB BC CD DS"/></vehicle>
  <vehicle id="g72" type="car" depart="116" departLane="best" departSpeed="max"><route edges="EC CD DS"/></vehicle>
  <vehicle id="g73" type="car" depart="119" departLane="best" departSpeed="max"><route edges="WA AB BN"/></vehicle>
  <vehicle id="g74" type="car" depart="119" departLane="best" departSpeed="max"><route edges="EC CB BN"/></vehicle>
  <vehicle id="g75" type="car" depart="120" departLane="best" departSpeed="max"><route edges="NB BC CE"/></vehicle>
  <vehicle id="g76" type="car" depart="121" departLane="best" departSpeed="max"><route edges="WA AB BN"/></vehicle>
  <vehicle id="g77" type="car" depart="121" departLane="best" departSpeed="max"><route edges="NB BC CD DS"/></vehicle>
  <vehicle id="g78" type="car" depart="124" departLane="best" departSpeed="max"><route edges="EC CD DS"/></vehicle>
  <vehicle id="g79" type="car" depart="125" departLane="best" departSpeed="max"><route edges="EC CB BN"/></vehicle>
  <vehicle id="g80" type="truck" depart="128" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g81" type="car" depart="129" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g82" type="car" depart="132" departLane="best" departSpeed="max"><route edges="EC CB BN"/></vehicle>
  <vehicle id="g83" type="car" depart="133" departLane="best" departSpeed="max"><route edges="SD DA AW"/></vehicle>
  <vehicle id="g84" type="car" depart="142" departLane="best" departSpeed="max"><route edges="EC CB BN"/></vehicle>
  <vehicle id="g85" type="car" depart="147" departLane="best" departSpeed="max"><route edges="EC CB BN"/></vehicle>
  <vehicle id="g86" type="truck" depart="152" departLane="best" departSpeed="max"><route edges="EC CD DS"/></vehicle>
  <vehicle id="g87" type="car" depart="152" departLane="best" departSpeed="max"><route edges="SD DC CE"/></vehicle>
  <vehicle id="g88" type="car" depart="157" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g89" type="car" depart="158" departLane="best" departSpeed="max"><route edges="NB BC CD DS"/></vehicle>
  <vehicle id="g90" type="car" depart="160" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g91" type="car" depart="162" departLane="best" departSpeed="max"><route edges="EC CD DS"/></vehicle>
  <vehicle id="g92" type="car" depart="163" departLane="best" departSpeed="max"><route edges="NB BA AW"/></vehicle>
  <vehicle id="g93" type="car" depart="170" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g94" type="car" depart="170" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g95" type="car" depart="179" departLane="best" departSpeed="max"><route edges="WA AB BN"/></vehicle>
  <vehicle id="g96" type="car" depart="179" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g97" type="car" depart="181" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g98" type="truck" depart="182" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g99" type="car" depart="183" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g100" type="car" depart="184" departLane="best" departSpeed="max"><route edges="WA AB BN"/></vehicle>
  <vehicle id="g101" type="car" depart="185" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g102" type="car" depart="187" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g103" type="truck" depart="188" departLane="best" departSpeed="max"><route edges="WA AB BN"/></vehicle>
  <vehicle id="g104" type="truck" depart="188" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g105" type="car" depart="189" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g106" type="truck" depart="193" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g107" type="car" depart="197" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g108" type="car" depart="200" departLane="best" departSpeed="max"><route edges="EC CB BN"/></vehicle>
  <vehicle id="g109" type="car" depart="203" departLane="best" departSpeed="max"><route edges="NB BA AW"/></vehicle>
  <vehicle id="g110" type="car" depart="208" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g111" type="car" depart="211" departLane="best" departSpeed="max"><route edges="EC CD DS"/></vehicle>
  <vehicle id="g112" type="car" depart="212" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g113" type="truck" depart="214" departLane="best" departSpeed="max"><route edges="EC CB BN"/></vehicle>
  <vehicle id="g114" type="car" depart="214" departLane="best" departSpeed="max"><route edges="EC CD DS"/></vehicle>
  <vehicle id="g115" type="truck" depart="214" departLane="best" departSpeed="max"><route edges="SD DA AB BN"/></vehicle>
  <vehicle id="g116" type="car" depart="218" departLane="best" departSpeed="max"><route edges="EC CD DS"/></vehicle>
  <vehicle id="g117" type="truck" depart="220" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g118" type="truck" depart="220" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g119" type="car" depart="221" departLane="best" departSpeed="max"><route edges="EC CB BN"/></vehicle>
  <vehicle id="g120" type="truck" depart="222" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g121" type="truck" depart="233" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g122" type="car" depart="235" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g123" type="car" depart="236" departLane="best" departSpeed="max"><route edges="EC CD DS"/></vehicle>
</routes>
