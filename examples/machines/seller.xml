<machine version="1" name="seller" start="calling, resting">
  <state name="calling" do="wave" colour="#ffb020">
    <paint map="lure" radius="9" cone="70"/>
    <on when="near(2.5) at least 4" to="serving"/>
    <on after="6..10" to="resting"/>
  </state>
  <state name="resting">
    <paint map="lure" radius="7" cone="70" strength="0.7"/>
    <on after="3..6" to="calling"/>
  </state>
  <state name="serving" colour="#2ecc40">
    <paint map="lure" radius="7" cone="70" strength="0.7"/>
    <on when="near(2.5) at most 1" to="resting"/>
  </state>
</machine>
