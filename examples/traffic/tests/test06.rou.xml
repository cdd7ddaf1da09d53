<?xml version="1.0" encoding="UTF-8"?>
<!-- Written by sosie generate; checksum eafc254ac9d230a9c6e586c82c2cf2f0. -->
<routes>
  <vType id="ambulance" vClass="emergency" length="6.84" maxSpeed="58.29" accel="2.63"/>
  <vType id="car" vClass="passenger" length="4.29" maxSpeed="61.19" accel="2.51"/>
  <vType id="truck" vClass="truck" length="7.07" maxSpeed="43.18" accel="1.24"/>
  <vehicle id="g0" type="car" depart="12" departLane="best" departSpeed="max"><route edges="EC CD DS"/></vehicle>
  <vehicle id="g1" type="car" depart="12" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g2" type="car" depart="15" departLane="best" departSpeed="max"><route edges="WA AB BN"/></vehicle>
  <vehicle id="g3" type="car" depart="22" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g4" type="car" depart="25" departLane="best" departSpeed="max"><route edges="WA AB BN"/></vehicle>
  <vehicle id="g5" type="car" depart="26" departLane="best" departSpeed="max"><route edges="SD DC CE"/></vehicle>
  <vehicle id="g6" type="car" depart="28" departLane="best" departSpeed="max"><route edges="SD DC CE"/></vehicle>
  <vehicle id="g7" type="car" depart="28" departLane="best" departSpeed="max"><route edges="WA AB BN"/></vehicle>
  <vehicle id="g8" type="car" depart="30" departLane="best" departSpeed="max"><route edges="SD DA AB BN"/></vehicle>
  <vehicle id="g9" type="car" depart="32" departLane="best" departSpeed="max"><route edges="SD DA AB BN"/></vehicle>
  <vehicle id="g10" type="car" depart="36" departLane="best" departSpeed="max"><route edges="SD DA AW"/></vehicle>
  <vehicle id="g11" type="car" depart="48" departLane="best" departSpeed="max"><route edges="EC CD DS"/></vehicle>
  <vehicle id="g12" type="car" depart="50" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g13" type="car" depart="54" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g14" type="car" depart="54" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g15" type="car" depart="56" departLane="best" departSpeed="max"><route edges="NB BC CE"/></vehicle>
  <vehicle id="g16" type="car" depart="60" departLane="best" departSpeed="max"><route edges="SD DC CE"/></vehicle>
  <vehicle id="g17" type="car" depart="62" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g18" type="car" depart="65" departLane="best" departSpeed="max"><route edges="NB BC CD DS"/></vehicle>
  <vehicle id="g19" type="car" depart="65" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g20" type="car" depart="66" departLane="best" departSpeed="max"><route edges="EC CD DS"/></vehicle>
  <vehicle id="g21" type="car" depart="68" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g22" type="car" depart="72" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g23" type="car" depart="74" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g24" type="car" depart="79" departLane="best" departSpeed="max"><route edges="EC CB BN"/></vehicle>
  <vehicle id="g25" type="car" depart="81" departLane="best" departSpeed="max"><route edges="NB BA AW"/></vehicle>
  <vehicle id="g26" type="car" depart="85" departLane="best" departSpeed="max"><route edges="SD DC CE"/></vehicle>
  <vehicle id="g27" type="car" depart="85" departLane="best" departSpeed="max"><route edges="EC CB BN"/></vehicle>
  <vehicle id="g28" type="car" depart="87" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g29" type="car" depart="89" departLane="best" departSpeed="max"><route edges="WA AB BN"/></vehicle>
  <vehicle id="g30" type="car" depart="91" departLane="best" departSpeed="max"><route edges="WA AB BN"/></vehicle>
  <vehicle id="g31" type="car" depart="95" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g32" type="car" depart="102" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g33" type="car" depart="102" departLane="best" departSpeed="max"><route edges="NB BA AW"/></vehicle>
  <vehicle id="g34" type="car" depart="106" departLane="best" departSpeed="max"><route edges="EC CD DS"/></vehicle>
  <vehicle id="g35" type="car" depart="106" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g36" type="car" depart="112" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g37" type="car" depart="113" departLane="best" departSpeed="max"><route edges="WA AB BC CD DS"/></vehicle>
  <vehicle id="g38" type="car" depart="113" departLane="best" departSpeed="max"><route edges="SD DC CE"/></vehicle>
  <vehicle id="g39" type="car" depart="116" departLane="best" departSpeed="max"><route edges="NB BC CD DS"/></vehicle>
  <vehicle id="g40" type="car" depart="122" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g41" type="car" depart="125" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g42" type="car" depart="128" departLane="best" departSpeed="max"><route edges="NB BC CD DS"/></vehicle>
  <vehicle id="g43" type="car" depart="130" departLane="best" departSpeed="max"><route edges="EC CD DS"/></vehicle>
  <vehicle id="g44" type="car" depart="131" departLane="best" departSpeed="max"><route edges="SD DC CE"/></vehicle>
  <vehicle id="g45" type="car" depart="131" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g46" type="car" depart="132" departLane="best" departSpeed="max"><route edges="NB BC CD DS"/></vehicle>
  <vehicle id="g47" type="car" depart="132" departLane="best" departSpeed="max"><route edges="SD DC CE"/></vehicle>
  <vehicle id="g48" type="car" depart="135" departLane="best" departSpeed="max"><route edges="NB BC CE"/></vehicle>
  <vehicle id="g49" type="car" depart="137" departLane="best" departSpeed="max"><route edges="SD DC CE"/></vehicle>
  <vehicle id="g50" type="car" depart="138" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g51" type="car" depart="141" departLane="best" departSpeed="max"><route edges="EC CB BN"/></vehicle>
  <vehicle id="g52" type="car" depart="149" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g53" type="car" depart="150" departLane="best" departSpeed="max"><route edges="NB BC CE"/></vehicle>
  <vehicle id="g54" type="car" depart="155" departLane="best" departSpeed="max"><route edges="WA AB BN"/></vehicle>
  <vehicle id="g55" type="car" depart="158" departLane="best" departSpeed="max"><route edges="WA AB BN"/></vehicle>
  <vehicle id="g56" type="car" depart="162" departLane="best" departSpeed="max"><route edges="NB BC CD DS"/></vehicle>
  <vehicle id="g57" type="car" depart="164" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g58" type="car" depart="165" departLane="best" departSpeed="max"><route edges="WA AB BN"/></vehicle>
  <vehicle id="g59" type="car" depart="165" departLane="best" departSpeed="max"><route edges="WA AB BN"/></vehicle>
  <vehicle id="g60" type="car" depart="165" departLane="best" departSpeed="max"><route edges="WA AB BN"/></vehicle>
  <vehicle id="g61" type="car" depart="170" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g62" type="car" depart="172" departLane="best" departSpeed="max"><route edges="WA AB BN"/></vehicle>
  <vehicle id="g63" type="car" depart="178" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g64" type="car" depart="178" departLane="best" departSpeed="max"><route edges="WA AB BN"/></vehicle>
  <vehicle id="g65" type="ambulance" depart="181" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g66" type="car" depart="181" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g67" type="car" depart="182" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g68" type="car" depart="183" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g69" type="car" depart="184" departLane="best" departSpeed="max"><route edges="EC CB BN"/></vehicle>
  <vehicle id="g70" type="car" depart="184" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g71" type="car" depart="187" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g72" type="car" depart="191" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g73" type="car" depart="192" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g74" type="car" depart="198" departLane="best" departSpeed="max"><route edges="WA AB BN"/></vehicle>
  <vehicle id="g75" type="car" depart="198" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g76" type="car" depart="199" departLane="best" departSpeed="max"><route edges="SD DA AB BC CE"/></vehicle>
  <vehicle id="g77" type="car" depart="200" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g78" type="car" depart="208" departLane="best" departSpeed="max"><route edges="SD DA AB BN"/></vehicle>
  <vehicle id="g79" type="car" depart="210" departLane="best" departSpeed="max"><route edges="SD DA AW"/></vehicle>
  <vehicle id="g80" type="car" depart="210" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g81" type="car" depart="211" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g82" type="car" depart="214" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g83" type="car" depart="215" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g84" type="car" depart="218" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g85" type="car" depart="222" departLane="best" departSpeed="max"><route edges="SD DA AB BN"/></vehicle>
  <vehicle id="g86" type="car" depart="223" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g87" type="car" depart="227" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g88" type="car" depart="230" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g89" type="car" depart="232" departLane="best" departSpeed="max"><route edges="NB BA AW"/></vehicle>
</routes>
