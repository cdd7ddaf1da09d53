<?xml version="1.0" encoding="UTF-8"?>
<!-- Written by sosie generate; checksum a854ce3559b72fa213a64dc5f2da9a16. -->
<routes>
  <vType id="ambulance" vClass="emergency" length="7.14" maxSpeed="49.43" accel="2.29"/>
  <vType id="car" vClass="passenger" length="4.39" maxSpeed="60.73" accel="2.23"/>
  <vType id="truck" vClass="truck" length="7.05" maxSpeed="40.91" accel="1.31"/>
  <vehicle id="g0" type="car" depart="8" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g1" type="car" depart="10" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g2" type="truck" depart="13" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g3" type="car" depart="15" departLane="best" departSpeed="max"><route edges="NB BC CD DS"/></vehicle>
  <vehicle id="g4" type="car" depart="17" departLane="best" departSpeed="max"><route edges="NB BC CD DS"/></vehicle>
  <vehicle id="g5" type="car" depart="22" departLane="best" departSpeed="max"><route edges="WA AB BN"/></vehicle>
  <vehicle id="g6" type="car" depart="22" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g7" type="car" depart="25" departLane="best" departSpeed="max"><route edges="SD DA AW"/></vehicle>
  <vehicle id="g8" type="truck" depart="30" departLane="best" departSpeed="max"><route edges="NB BC CD DS"/></vehicle>
  <vehicle id="g9" type="car" depart="32" departLane="best" departSpeed="max"><route edges="SD DA AB BN"/></vehicle>
  <vehicle id="g10" type="car" depart="40" departLane="best" departSpeed="max"><route edges="NB BC CD DS"/></vehicle>
  <vehicle id="g11" type="car" depart="41" departLane="best" departSpeed="max"><route edges="EC CB BN"/></vehicle>
  <vehicle id="g12" type="car" depart="42" departLane="best" departSpeed="max"><route edges="EC CD DS"/></vehicle>
  <vehicle id="g13" type="car" depart="44" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g14" type="truck" depart="46" departLane="best" departSpeed="max"><route edges="NB BC CD DS"/></vehicle>
  <vehicle id="g15" type="car" depart="49" departLane="best" departSpeed="max"><route edges="SD DC CE"/></vehicle>
  <vehicle id="g16" type="car" depart="54" departLane="best" departSpeed="max"><route edges="NB BC CD DS"/></vehicle>
  <vehicle id="g17" type="car" depart="62" departLane="best" departSpeed="max"><route edges="SD DA AW"/></vehicle>
  <vehicle id="g18" type="car" depart="62" departLane="best" departSpeed="max"><route edges="SD DA AB BN"/></vehicle>
  <vehicle id="g19" type="car" depart="71" departLane="best" departSpeed="max"><route edges="NB BC CD DS"/></vehicle>
  <vehicle id="g20" type="car" depart="71" departLane="best" departSpeed="max"><route edges="NB BC CD DS"/></vehicle>
  <vehicle id="g21" type="car" depart="73" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g22" type="car" depart="75" departLane="best" departSpeed="max"><route edges="NB BA AW"/></vehicle>
  <vehicle id="g23" type="car" depart="76" departLane="best" departSpeed="max"><route edges="SD DA AB BN"/></vehicle>
  <vehicle id="g24" type="truck" depart="77" departLane="best" departSpeed="max"><route edges="NB BA AW"/></vehicle>
  <vehicle id="g25" type="car" depart="77" departLane="best" departSpeed="max"><route edges="NB BA AW"/></vehicle>
  <vehicle id="g26" type="car" depart="82" departLane="best" departSpeed="max"><route edges="SD DC CE"/></vehicle>
  <vehicle id="g27" type="car" depart="88" departLane="best" departSpeed="max"><route edges="SD DC CE"/></vehicle>
  <vehicle id="g28" type="truck" depart="88" departLane="best" departSpeed="max"><route edges="NB BA AW"/></vehicle>
  <vehicle id="g29" type="car" depart="89" departLane="best" departSpeed="max"><route edges="SD DA AW"/></vehicle>
  <vehicle id="g30" type="car" depart="90" departLane="best" departSpeed="max"><route edges="SD DA AW"/></vehicle>
  <vehicle id="g31" type="truck" depart="91" departLane="best" departSpeed="max"><route edges="SD DA AW"/></vehicle>
  <vehicle id="g32" type="car" depart="91" departLane="best" departSpeed="max"><route edges="SD DA AW"/></vehicle>
  <vehicle id="g33" type="truck" depart="91" departLane="best" departSpeed="max"><route edges="WA AB BN"/></vehicle>
  <vehicle id="g34" type="car" depart="93" departLane="best" departSpeed="max"><route edges="SD DA AB BN"/></vehicle>
  <vehicle id="g35" type="car" depart="93" departLane="best" departSpeed="max"><route edges="SD DA AB BN"/></vehicle>
  <vehicle id="g36" type="car" depart="94" departLane="best" departSpeed="max"><route edges="SD DA AW"/></vehicle>
  <vehicle id="g37" type="car" depart="95" departLane="best" departSpeed="max"><route edges="WA AB BN"/></vehicle>
  <vehicle id="g38" type="truck" depart="96" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g39" type="car" depart="97" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g40" type="car" depart="104" departLane="best" departSpeed="max"><route edges="NB BC CD DS"/></vehicle>
  <vehicle id="g41" type="ambulance" depart="104" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g42" type="car" depart="105" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g43" type="car" depart="105" departLane="best" departSpeed="max"><route edges="NB BC CD DS"/></vehicle>
  <vehicle id="g44" type="truck" depart="108" departLane="best" departSpeed="max"><route edges="SD DA AW"/></vehicle>
  <vehicle id="g45" type="car" depart="109" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g46" type="car" depart="111" departLane="best" departSpeed="max"><route edges="NB BC CD DS"/></vehicle>
  <vehicle id="g47" type="car" depart="111" departLane="best" departSpeed="max"><route edges="NB BC CE"/></vehicle>
  <vehicle id="g48" type="car" depart="112" departLane="best" departSpeed="max"><route edges="NB BC CD DS"/></vehicle>
  <vehicle id="g49" type="truck" depart="113" departLane="best" departSpeed="max"><route edges="WA AB BN"/></vehicle>
  <vehicle id="g50" type="car" depart="115" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g51" type="car" depart="117" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g52" type="car" depart="118" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g53" type="car" depart="119" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g54" type="car" depart="119" departLane="best" departSpeed="max"><route edges="SD DA AW"/></vehicle>
  <vehicle id="g55" type="car" depart="119" departLane="best" departSpeed="max"><route edges="NB BC CD DS"/></vehicle>
  <vehicle id="g56" type="car" depart="120" departLane="best" departSpeed="max"><route edges="NB BC CD DS"/></vehicle>
  <vehicle id="g57" type="truck" depart="126" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g58" type="car" depart="127" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g59" type="car" depart="128" departLane="best" departSpeed="max"><route edges="NB BC CD DS"/></vehicle>
  <vehicle id="g60" type="truck" depart="128" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g61" type="car" depart="130" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g62" type="truck" depart="132" departLane="best" departSpeed="max"><route edges="EC CB BN"/></vehicle>
  <vehicle id="g63" type="car" depart="134" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g64" type="car" depart="137" departLane="best" departSpeed="max"><route edges="NB BC CD DS"/></vehicle>
  <vehicle id="g65" type="car" depart="137" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g66" type="car" depart="138" departLane="best" departSpeed="max"><route edges="EC CD DS"/></vehicle>
  <vehicle id="g67" type="car" depart="138" departLane="best" departSpeed="max"><route edges="NB BC CE"/></vehicle>
  <vehicle id="g68" type="car" depart="143" departLane="best" departSpeed="max"><route edges="NB BC CE"/></vehicle>
  <vehicle id="g69" type="car" depart="146" departLane="best" departSpeed="max"><route edges="SD DA AW"/></vehicle>
  <vehicle id="g70" type="car" depart="149" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g71" type="truck" depart="155" departLane="best" departSpeed="max"><route edges="NB BA AW"/></vehicle>
  <vehicle id="g72" type="car" depart="158" departLane="best" departSpeed="max"><route edges="SD DC CE"/></vehicle>
  <vehicle id="g73" type="car" depart="163" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g74" type="car" depart="167" departLane="best" departSpeed="max"><route edges="NB BC CE"/></vehicle>
  <vehicle id="g75" type="car" depart="169" departLane="best" departSpeed="max"><route edges="NB BA AW"/></vehicle>
  <vehicle id="g76" type="car" depart="171" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g77" type="car" depart="172" departLane="best" departSpeed="max"><route edges="NB BA AW"/></vehicle>
  <vehicle id="g78" type="car" depart="176" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g79" type="car" depart="178" departLane="best" departSpeed="max"><route edges="NB BA AW"/></vehicle>
  <vehicle id="g80" type="car" depart="180" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g81" type="car" depart="181" departLane="best" departSpeed="max"><route edges="EC CD DS"/></vehicle>
  <vehicle id="g82" type="car" depart="185" departLane="best" departSpeed="max"><route edges="WA AB BN"/></vehicle>
  <vehicle id="g83" type="car" depart="187" departLane="best" departSpeed="max"><route edges="WA AB BN"/></vehicle>
  <vehicle id="g84" type="car" depart="194" departLane="best" departSpeed="max"><route edges="SD DA AB BN"/></vehicle>
  <vehicle id="g85" type="truck" depart="198" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g86" type="car" depart="201" departLane="best" departSpeed="max"><route edges="NB BA AW"/></vehicle>
  <vehicle id="g87" type="car" depart="205" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g88" type="truck" depart="213" departLane="best" departSpeed="max"><route edges="NB BC CD DS"/></vehicle>
  <vehicle id="g89" type="ambulance" depart="214" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g90" type="car" depart="217" departLane="best" departSpeed="max"><route edges="SD DA AW"/></vehicle>
  <vehicle id="g91" type="car" depart="220" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g92" type="car" depart="233" departLane="best" departSpeed="max"><route edges="NB BC CE"/></vehicle>
  <vehicle id="g93" type="car" depart="234" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
</routes>
