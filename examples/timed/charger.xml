<?xml version="1.0" encoding="utf-8"?>
<nta>
	<declaration>// Drones share one charging pad. One that hovers too long while it waits is lost.
// Time is in minutes, and charge in percent.
const int N = 3;
const int reserve = 30; // the charge at which a drone turns home
typedef int[0, N - 1] id_t;

urgent chan land;
broadcast chan leave;
clock bill;
int sightings;</declaration>
	<template>
		<name>Drone</name>
		<parameter>const id_t id</parameter>
		<declaration>clock charge = 100 - 15 * id;
clock trip;</declaration>
		<location id="id0" x="0" y="0">
			<name x="-30" y="-38">Searching</name>
			<label kind="invariant" x="-60" y="18">charge' == -1 &amp;&amp; charge &gt;= reserve</label>
		</location>
		<location id="id1" x="340" y="0">
			<name x="310" y="-38">Returning</name>
			<label kind="invariant" x="280" y="18">charge' == -1 &amp;&amp; trip &lt;= 12</label>
		</location>
		<location id="id2" x="340" y="220">
			<name x="310" y="182">Hovering</name>
			<label kind="invariant" x="280" y="238">charge' == -1.5 &amp;&amp; charge &gt;= 0</label>
		</location>
		<location id="id3" x="0" y="220">
			<name x="-30" y="182">Charging</name>
			<label kind="invariant" x="-60" y="238">charge' == (110 - charge) / 9 &amp;&amp;
charge &lt;= 100</label>
		</location>
		<location id="id4" x="640" y="220">
			<name x="610" y="182">Lost</name>
			<label kind="invariant" x="580" y="238">charge' == 0</label>
		</location>
		<init ref="id0"/>
		<transition>
			<source ref="id0"/>
			<target ref="id1"/>
			<label kind="guard" x="110" y="-42">charge &lt;= reserve + 10</label>
			<label kind="assignment" x="110" y="-25">trip = 0</label>
		</transition>
		<transition>
			<source ref="id1"/>
			<target ref="id2"/>
			<label kind="guard" x="350" y="100">trip &gt;= 4</label>
		</transition>
		<transition>
			<source ref="id2"/>
			<target ref="id3"/>
			<label kind="synchronisation" x="170" y="196">land!</label>
		</transition>
		<transition>
			<source ref="id2"/>
			<target ref="id4"/>
			<label kind="guard" x="460" y="196">charge &lt;= 0</label>
		</transition>
		<transition>
			<source ref="id3"/>
			<target ref="id0"/>
			<label kind="guard" x="-120" y="90">charge &gt;= 90</label>
			<label kind="synchronisation" x="-120" y="107">leave!</label>
		</transition>
	</template>
	<template>
		<name>Pad</name>
		<location id="id5" x="0" y="0">
			<name x="-30" y="-38">Free</name>
			<label kind="invariant" x="-60" y="18">bill' == 0</label>
		</location>
		<location id="id6" x="260" y="0">
			<name x="230" y="-38">Taken</name>
			<label kind="invariant" x="200" y="18">bill' == 0.4</label>
		</location>
		<init ref="id5"/>
		<transition>
			<source ref="id5"/>
			<target ref="id6"/>
			<label kind="synchronisation" x="110" y="-22">land?</label>
		</transition>
		<transition>
			<source ref="id6"/>
			<target ref="id5"/>
			<label kind="synchronisation" x="110" y="-92">leave?</label>
			<nail x="130" y="-70"/>
		</transition>
	</template>
	<template>
		<name>Camera</name>
		<location id="id7" x="0" y="0">
			<name x="-30" y="-38">Watching</name>
			<label kind="exponentialrate" x="-20" y="18">1 : 20</label>
		</location>
		<init ref="id7"/>
		<transition>
			<source ref="id7"/>
			<target ref="id7"/>
			<label kind="assignment" x="80" y="-8">sightings++</label>
			<nail x="70" y="-30"/>
			<nail x="70" y="30"/>
		</transition>
	</template>
	<system>system Drone, Pad, Camera;</system>
	<queries>
		<query>
			<formula>Pr[&lt;=300](&lt;&gt; exists (i : id_t) Drone(i).Lost)</formula>
			<comment>A drone is lost within five hours.</comment>
		</query>
		<query>
			<formula>E[&lt;=300; 2000](max: bill)</formula>
			<comment>What charging costs.</comment>
		</query>
		<query>
			<formula>Pr([][0,200] (Drone(0).Hovering imply (&lt;&gt;[0,10] Drone(0).Charging)))</formula>
			<comment>The first drone never waits more than ten minutes.</comment>
		</query>
		<query>
			<formula>simulate [&lt;=300; 3] {Drone(0).charge, Drone(1).charge, Drone(2).charge}</formula>
			<comment>The charge of each drone.</comment>
		</query>
	</queries>
</nta>
