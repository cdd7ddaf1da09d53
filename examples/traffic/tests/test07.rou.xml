<?xml version="1.0" encoding="UTF-8"?>
<!-- Written by sosie generate; checksum a1948dc9c29b3792fb375858d7b2a80a. -->
<routes>
  <vType id="ambulance" vClass="emergency" length="7.14" maxSpeed="50.43" accel="2.66"/>
  <vType id="car" vClass="passenger" length="5.30" maxSpeed="63.99" accel="2.30"/>
  <vType id="truck" vClass="truck" length="6.13" maxSpeed="32.03" accel="1.40"/>
  <vehicle id="g0" type="car" depart="4" departLane="best" departSpeed="max"><route edges="EC CB BN"/></vehicle>
  <vehicle id="g1" type="car" depart="16" departLane="best" departSpeed="max"><route edges="SD DC CE"/></vehicle>
  <vehicle id="g2" type="truck" depart="19" departLane="best" departSpeed="max"><route edges="SD DA AW"/></vehicle>
  <vehicle id="g3" type="car" depart="25" departLane="best" departSpeed="max"><route edges="SD DA AB BN"/></vehicle>
  <vehicle id="g4" type="car" depart="40" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g5" type="car" depart="46" departLane="best" departSpeed="max"><route edges="NB BC CD DS"/></vehicle>
  <vehicle id="g6" type="car" depart="50" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g7" type="car" depart="54" departLane="best" departSpeed="max"><route edges="SD DC CE"/></vehicle>
  <vehicle id="g8" type="car" depart="61" departLane="best" departSpeed="max"><route edges="SD DA AB BN"/></vehicle>
  <vehicle id="g9" type="car" depart="62" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g10" type="car" depart="65" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g11" type="car" depart="68" departLane="best" departSpeed="max"><route edges="NB BC CD DS"/></vehicle>
  <vehicle id="g12" type="car" depart="68" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g13" type="car" depart="75" departLane="best" departSpeed="max"><route edges="EC CD DS"/></vehicle>
  <vehicle id="g14" type="car" depart="75" departLane="best" departSpeed="max"><route edges="WA AB BC CD DS"/></vehicle>
  <vehicle id="g15" type="car" depart="86" departLane="best" departSpeed="max"><route edges="NB BA AW"/></vehicle>
  <vehicle id="g16" type="car" depart="90" departLane="best" departSpeed="max"><route edges="NB BC CD DS"/></vehicle>
  <vehicle id="g17" type="car" depart="92" departLane="best" departSpeed="max"><route edges="NB BC CE"/></vehicle>
  <vehicle id="g18" type="car" depart="95" departLane="best" departSpeed="max"><route edges="SD DA AW"/></vehicle>
  <vehicle id="g19" type="car" depart="96" departLane="best" departSpeed="max"><route edges="NB BA AW"/></vehicle>
  <vehicle id="g20" type="car" depart="97" departLane="best" departSpeed="max"><route edges="SD DA AW"/></vehicle>
  <vehicle id="g21" type="car" depart="99" departLane="best" departSpeed="max"><route edges="SD DA AW"/></vehicle>
  <vehicle id="g22" type="car" depart="101" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g23" type="car" depart="102" departLane="best" departSpeed="max"><route edges="WA AB BN"/></vehicle>
  <vehicle id="g24" type="car" depart="106" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g25" type="car" depart="113" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g26" type="car" depart="120" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g27" type="car" depart="123" departLane="best" departSpeed="max"><route edges="WA AB BN"/></vehicle>
  <vehicle id="g28" type="car" depart="123" departLane="best" departSpeed="max"><route edges="NB BA AW"/></vehicle>
  <vehicle id="g29" type="car" depart="133" departLane="best" departSpeed="max"><route edges="SD DA AB BN"/></vehicle>
  <vehicle id="g30" type="car" depart="136" departLane="best" departSpeed="max"><route edges="NB BC CE"/></vehicle>
  <vehicle id="g31" type="car" depart="146" departLane="best" departSpeed="max"><route edges="WA AB BN"/></vehicle>
  <vehicle id="g32" type="car" depart="149" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g33" type="car" depart="150" departLane="best" departSpeed="max"><route edges="NB BC CD DS"/></vehicle>
  <vehicle id="g34" type="car" depart="155" departLane="best" departSpeed="max"><route edges="WA AB BN"/></vehicle>
  <vehicle id="g35" type="car" depart="161" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g36" type="car" depart="162" departLane="best" departSpeed="max"><route edges="WA AB BN"/></vehicle>
  <vehicle id="g37" type="truck" depart="169" departLane="best" departSpeed="max"><route edges="SD DC CE"/></vehicle>
  <vehicle id="g38" type="car" depart="171" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g39" type="car" depart="172" departLane="best" departSpeed="max"><route edges="WA AB BN"/></vehicle>
  <vehicle id="g40" type="car" depart="174" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g41" type="car" depart="177" departLane="best" departSpeed="max"><route edges="NB BC CD DS"/></vehicle>
  <vehicle id="g42" type="car" depart="182" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g43" type="car" depart="184" departLane="best" departSpeed="max"><route edges="WA AB BN"/></vehicle>
  <vehicle id="g44" type="car" depart="190" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g45" type="car" depart="190" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g46" type="car" depart="193" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g47" type="car" depart="196" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g48" type="car" depart="196" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g49" type="car" depart="198" departLane="best" departSpeed="max"><route edges="WA AB BC CD DS"/></vehicle>
  <vehicle id="g50" type="car" depart="201" departLane="best" departSpeed="max"><route edges="WA AB BN"/></vehicle>
  <vehicle id="g51" type="car" depart="203" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g52" type="car" depart="205" departLane="best" departSpeed="max"><route edges="SD DA AB BN"/></vehicle>
  <vehicle id="g53" type="car" depart="206" departLane="best" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
  <vehicle id="g54" type="car" depart="218" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g55" type="car" depart="224" departLane="best" departSpeed="max"><route edges="EC CB BN"/></vehicle>
  <vehicle id="g56" type="truck" depart="224" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
  <vehicle id="g57" type="car" depart="225" departLane="best" departSpeed="max"><route edges="EC CB BA AW"/></vehicle>
  <vehicle id="g58" type="car" depart="227" departLane="best" departSpeed="max"><route edges="WA AD DS"/></vehicle>
</routes>
