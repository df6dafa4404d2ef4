<machine version="1" name="visitor">
  <layer name="mind">
    <state name="calm">
      <on when="fire and smoke above 0.3" rate="2" to="alarmed"/>
      <on when="near(alarmed, 3) at least 3" rate="0.5" to="alarmed"/>
      <on when="near(alarmed, 3)" rate="0.3" to="alarmed"/>
    </state>
    <state name="alarmed" start="startled 60%, warning 40%">
      <state name="startled" go="nowhere" colour="#ffb020">
        <on after="2..5" to="fleeing"/>
      </state>
      <state name="warning" go="nowhere" do="wave" colour="#ffb020">
        <on after="4..8" to="fleeing"/>
      </state>
      <state name="fleeing" go="north_door or east_door" then="leave" pace="1.6" colour="#e8202a">
        <avoid map="smoke" weight="4"/>
      </state>
    </state>
  </layer>

  <!-- A later layer overrules an earlier one, in whatever it names. -->
  <layer name="footing">
    <state name="free">
      <on when="in(fleeing) and near(1) at least 5" to="squeezed"/>
    </state>
    <state name="squeezed" pace="1">
      <on after="1" when="near(1) below 4" to="free"/>
    </state>
  </layer>
</machine>
