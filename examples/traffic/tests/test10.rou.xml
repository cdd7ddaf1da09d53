<?xml version="1.0" encoding="UTF-8"?>
<!-- Written by sosie generate; checksum c8cc9303191912a45e9adda48640d1a9. -->
<routes>
  <vType id="ambulance" vClass="emergency" length="6.20" maxSpeed="65.94" accel="2.42"/>
  <vType id="car" vClass="passenger" length="5.19" maxSpeed="56.20" accel="2.90"/>
  <vType id="truck" vClass="truck" length="8.34" maxSpeed="36.87" accel="1.14"/>
  <vehicle id="g0" type="car" depart="6" departLane="best" departSpeed="max"><route edges="EC CD DS"/></vehicle>
  <vehicle id="g1" type="car" depart="10" departLane="best" departSpeed="max"><route edges="NB BC CD DS"/></vehicle>
  <vehicle id="g2" type="car" depart="12" departLane="best" departSpeed="max"><route edges="WA AB BN"/></vehicle>
  <vehicle id="g3" type="car" depart="19" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g4" type="car" depart="20" departLane="best" departSpeed="max"><route edges="WA AB BN"/></vehicle>
  <vehicle id="g5" type="car" depart="21" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g6" type="car" depart="22" departLane="best" departSpeed="max"><route edges="NB BC CD DS"/></vehicle>
  <vehicle id="g7" type="car" depart="24" departLane="best" departSpeed="max"><route edges="EC CD DS"/></vehicle>
  <vehicle id="g8" type="car" depart="26" departLane="best" departSpeed="max"><route edges="NB BC CD DS"/></vehicle>
  <vehicle id="g9" type="car" depart="28" departLane="best" departSpeed="max"><route edges="WA AB BN"/></vehicle>
  <vehicle id="g10" type="car" depart="29" departLane="best" departSpeed="max"><route edges="WA AB BN"/></vehicle>
  <vehicle id="g11" type="car" depart="31" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g12" type="car" depart="31" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g13" type="car" depart="31" departLane="best" departSpeed="max"><route edges="EC CD DS"/></vehicle>
  <vehicle id="g14" type="car" depart="33" departLane="best" departSpeed="max"><route edges="NB BC CD DS"/></vehicle>
  <vehicle id="g15" type="car" depart="35" departLane="best" departSpeed="max"><route edges="WA AB BN"/></vehicle>
  <vehicle id="g16" type="car" depart="35" departLane="best" departSpeed="max"><route edges="NB BC CD DS"/></vehicle>
  <vehicle id="g17" type="car" depart="36" departLane="best" departSpeed="max"><route edges="EC CD DS"/></vehicle>
  <vehicle id="g18" type="car" depart="37" departLane="best" departSpeed="max"><route edges="EC CD DS"/></vehicle>
  <vehicle id="g19" type="car" depart="37" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g20" type="car" depart="40" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g21" type="car" depart="44" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g22" type="car" depart="45" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g23" type="car" depart="49" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g24" type="car" depart="50" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g25" type="car" depart="51" departLane="best" departSpeed="max"><route edges="WA AB BN"/></vehicle>
  <vehicle id="g26" type="car" depart="61" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g27" type="car" depart="66" departLane="best" departSpeed="max"><route edges="SD DA AW"/></vehicle>
  <vehicle id="g28" type="car" depart="68" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g29" type="car" depart="68" departLane="best" departSpeed="max"><route edges="WA AB BN"/></vehicle>
  <vehicle id="g30" type="car" depart="69" departLane="best" departSpeed="max"><route edges="WA AB BN"/></vehicle>
  <vehicle id="g31" type="car" depart="72" departLane="best" departSpeed="max"><route edges="NB BA AW"/></vehicle>
  <vehicle id="g32" type="car" depart="72" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g33" type="car" depart="74" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g34" type="car" depart="75" departLane="best" departSpeed="max"><route edges="EC CB BN"/></vehicle>
  <vehicle id="g35" type="car" depart="77" departLane="best" departSpeed="max"><route edges="NB BA AW"/></vehicle>
  <vehicle id="g36" type="car" depart="79" departLane="best" departSpeed="max"><route edges="NB BA AW"/></vehicle>
  <vehicle id="g37" type="car" depart="85" departLane="best" departSpeed="max"><route edges="EC CB BN"/></vehicle>
  <vehicle id="g38" type="car" depart="85" departLane="best" departSpeed="max"><route edges="NB BA AW"/></vehicle>
  <vehicle id="g39" type="car" depart="88" departLane="best" departSpeed="max"><route edges="NB BA AW"/></vehicle>
  <vehicle id="g40" type="car" depart="89" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g41" type="car" depart="90" departLane="best" departSpeed="max"><route edges="SD DC CE"/></vehicle>
  <vehicle id="g42" type="car" depart="95" departLane="best" departSpeed="max"><route edges="WA AB BN"/></vehicle>
  <vehicle id="g43" type="car" depart="100" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g44" type="car" depart="104" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g45" type="car" depart="104" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g46" type="car" depart="105" departLane="best" departSpeed="max"><route edges="SD DA AW"/></vehicle>
  <vehicle id="g47" type="car" depart="106" departLane="best" departSpeed="max"><route edges="NB BC CE"/></vehicle>
  <vehicle id="g48" type="car" depart="108" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g49" type="car" depart="111" departLane="best" departSpeed="max"><route edges="NB BA AW"/></vehicle>
  <vehicle id="g50" type="truck" depart="111" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g51" type="car" depart="112" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g52" type="car" depart="113" departLane="best" departSpeed="max"><route edges="NB BC CE"/></vehicle>
  <vehicle id="g53" type="car" depart="127" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g54" type="car" depart="129" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g55" type="car" depart="131" departLane="best" departSpeed="max"><route edges="EC CB BN"/></vehicle>
  <vehicle id="g56" type="car" depart="131" departLane="best" departSpeed="max"><route edges="EC CB BN"/></vehicle>
  <vehicle id="g57" type="car" depart="139" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g58" type="car" depart="143" departLane="best" departSpeed="max"><route edges="SD DC CE"/></vehicle>
  <vehicle id="g59" type="car" depart="149" departLane="best" departSpeed="max"><route edges="NB BC CE"/></vehicle>
  <vehicle id="g60" type="car" depart="150" departLane="best" departSpeed="max"><route edges="WA AB BN"/></vehicle>
  <vehicle id="g61" type="car" depart="160" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g62" type="car" depart="165" departLane="best" departSpeed="max"><route edges="WA AB BN"/></vehicle>
  <vehicle id="g63" type="car" depart="169" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g64" type="car" depart="172" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g65" type="car" depart="176" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g66" type="car" depart="179" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g67" type="car" depart="179" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g68" type="car" depart="182" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g69" type="car" depart="182" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g70" type="car" depart="192" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g71" type="car" depart="193" departLane="best" departSpeed="max"><route edges="NB BA AW"/></vehicle>
  <vehicle id="g72" type="car" depart="195" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g73" type="car" depart="196" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g74" type="car" depart="207" departLane="best" departSpeed="max"><route edges="WA AB BC CD DS"/></vehicle>
  <vehicle id="g75" type="car" depart="208" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g76" type="car" depart="209" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g77" type="car" depart="210" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g78" type="car" depart="213" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g79" type="car" depart="214" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g80" type="car" depart="217" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g81" type="car" depart="219" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g82" type="car" depart="220" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g83" type="car" depart="223" departLane="best" departSpeed="max"><route edges="SD DA AB BN"/></vehicle>
  <vehicle id="g84" type="car" depart="226" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g85" type="car" depart="226" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g86" type="car" depart="228" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g87" type="car" depart="230" departLane="best" departSpeed="max"><route edges="EC CD DS"/></vehicle>
  <vehicle id="g88" type="car" depart="233" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g89" type="car" depart="233" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
</routes>
