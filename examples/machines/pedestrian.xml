<machine version="1" name="pedestrian">
  <state name="approaching">
    <on when="zone is road" to="crossing"/>
    <on when="zone is kerb and lights is not green" to="waiting"/>
  </state>

  <state name="waiting" colour="#e8202a">
    <paint map="elbows" radius="1.1" strength="0.25"/>
    <on when="lights is green" rate="1.5" to="approaching"/>
    <!-- They spread along the kerb, away from those who are there already. -->
    <state name="finding_a_place" go="maps" pace="0.7">
      <follow map="roadward"/>
      <avoid map="elbows"/>
      <on when="roadward above 1.17" to="watching"/>
      <on after="3..5" to="watching"/>
    </state>
    <state name="watching" go="nowhere">
      <on when="zone is road" to="stepping_back"/>
    </state>
    <state name="stepping_back" go="maps">
      <avoid map="roadward"/>
      <on when="roadward below 1.2" to="watching"/>
    </state>
  </state>

  <state name="crossing" colour="#2ecc40">
    <on when="zone is not road" to="across"/>
    <state name="walking">
      <on when="lights is not green" to="hurrying 75%, running 25%"/>
    </state>
    <state name="hurrying" pace="1.3" colour="#ffb020"/>
    <state name="running" speed="2.8" colour="#ffb020"/>
  </state>

  <state name="across"/>
</machine>
