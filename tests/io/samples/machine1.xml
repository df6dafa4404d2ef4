<?xml version="1.0" encoding="UTF-8"?>
<!-- Every feature of version 1. machine1.yaml has its maps, signals and destinations. -->
<machine version="1" name="sample">
  <value name="nerve" start="0..1"/>
  <value name="haste" start="1.5"/>
  <rules file="machine1.fcl" every="0.3">
    <input name="crowding" from="near(1.5)"/>
  </rules>

  <layer name="errand" start="strolling 0.6, roaming 0.4">
    <on when="alarm is on and not in(hiding)" rate="0.5" to="scared"/>
    <state name="strolling">
      <avoid map="gaze" weight="2"/>
      <on after="1..3" chance="50%" to="drifting"/>
      <on when="zone is mud or ahead(walls, 1) is solid" after="0.5" to="resting"/>
      <on when="stuck or arrived" to="roaming"/>
    </state>
    <state name="roaming" go="yard" then="wander" pace="haste">
      <on when="unease > 0.55 and (speed &lt; 0.6 or hill at least 1.2)" to="resting, drifting"/>
      <on after="6" to="strolling"/>
    </state>
    <state name="drifting" go="maps" speed="0.9">
      <follow map="wind"/>
      <follow map="hill" weight="0.5"/>
      <avoid map="gaze"/>
      <on when="time(drifting) above 2 and gaze at most 0.2" rate="2" to="strolling"/>
      <on after="5" to="roaming"/>
    </state>
    <state name="resting" go="nowhere" do="sit" colour="#2060c0">
      <on when="near(resting, 2) at least 2" after="1" chance="0.3" to="resting"/>
      <on after="2..3" to="strolling: 75%, drifting: 25%"/>
    </state>
    <state name="scared" pace="1.5">
      <paint map="gaze" radius="1.5" strength="-0.5"/>
      <on when="alarm is not on" to="strolling"/>
      <state name="hiding" go="nook or corner">
        <on when="arrived and nerve below 0.5" to="fleeing"/>
        <on when="price != 3" rate="1" to="fleeing"/>
      </state>
      <state name="fleeing" go="gate" then="leave"/>
    </state>
  </layer>

  <layer name="manner">
    <state name="plain">
      <on when="lights is green and near(scared, 3) is 0" rate="0.4" to="staring"/>
    </state>
    <state name="staring" do="none">
      <paint map="gaze" radius="3" cone="90"/>
      <on when="lights = red" to="plain"/>
    </state>
  </layer>
</machine>
