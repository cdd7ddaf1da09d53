<routes>
  <vType id="car"/>
  <vType id="ambulance" vClass="emergency"/>
  <flow id="WN" type="car" end="240" probability="0.05" departSpeed="max"><route edges="WA AB BN"/></flow>
  <flow id="WS" type="car" end="240" probability="0.05" departSpeed="max"><route edges="WA AD DS"/></flow>
  <flow id="WE" type="car" end="240" probability="0.05" departSpeed="max"><route edges="WA AB BC CE"/></flow>
  <flow id="NE" type="car" end="240" probability="0.03" departSpeed="max"><route edges="NB BC CE"/></flow>
  <flow id="NW" type="car" end="240" probability="0.03" departSpeed="max"><route edges="NB BA AW"/></flow>
  <flow id="NS" type="car" end="240" probability="0.03" departSpeed="max"><route edges="NB BC CD DS"/></flow>
  <flow id="ES" type="car" end="240" probability="0.05" departSpeed="max"><route edges="EC CD DS"/></flow>
  <flow id="EN" type="car" end="240" probability="0.05" departSpeed="max"><route edges="EC CB BN"/></flow>
  <flow id="EW" type="car" end="240" probability="0.05" departSpeed="max"><route edges="EC CB BA AW"/></flow>
  <flow id="SW" type="car" end="240" probability="0.03" departSpeed="max"><route edges="SD DA AW"/></flow>
  <flow id="SE" type="car" end="240" probability="0.03" departSpeed="max"><route edges="SD DC CE"/></flow>
  <flow id="SN" type="car" end="240" probability="0.03" departSpeed="max"><route edges="SD DA AB BN"/></flow>
  <vehicle id="call" type="ambulance" depart="120" departSpeed="max"><route edges="WA AB BC CE"/></vehicle>
</routes>
