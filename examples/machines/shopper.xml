<machine version="1" name="shopper">
  <value name="leisure" start="0..1"/>
  <!-- Its inputs lure and leisure are the map and the value of those names. -->
  <rules file="temptation.fcl">
    <input name="crowding" from="near(2)"/>
  </rules>

  <state name="passing">
    <on when="temptation above 0.55" rate="1" to="drawn"/>
  </state>
  <state name="drawn" go="maps" pace="0.8" colour="#1e90ff">
    <follow map="lure" weight="5"/>
    <on when="zone is counter or (zone is forecourt and near(browsing, 0.7))" to="browsing"/>
    <on after="1" when="lure is 0" to="passing"/>
    <on after="10" to="going_on"/>
  </state>
  <state name="browsing" go="nowhere" colour="#2ecc40">
    <on after="8..20" to="going_on 0.7, delighted 0.3"/>
  </state>
  <state name="delighted" go="nowhere" do="applaud" colour="#2ecc40">
    <on after="2" to="going_on"/>
  </state>
  <state name="going_on">
    <on after="12" to="passing"/>
  </state>
</machine>
