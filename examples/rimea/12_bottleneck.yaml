# RiMEA test 12: 150 people go from one room of 10 x 10 m to the next through a gap of 1 m.
# Its four parts each change one thing with --set:
#
#   a  The goal stands from 0 to 10 m behind the wall. The first room clears soonest with the
#      nearest, and the time then levels off.
#        --set 'areas.goal=[10.2, 0, 10.7, 10]'
#   b  The gap is 5 m long, and takes longer.
#        --set 'place.obstacles=[[10, 0, 15, 4.5], [10, 5.5, 15, 10]]'
#        --set 'place.walkable=[0, 0, 25.5, 10]' --set 'areas.goal=[25, 0, 25.5, 10]'
#   c  A third room follows, behind an equal gap at which no queue should form.
#        --set 'place.obstacles.2=[20.2, 0, 20.4, 4.5]'
#        --set 'place.obstacles.3=[20.2, 5.5, 20.4, 10]'
#        --set 'place.walkable=[0, 0, 30.9, 10]' --set 'areas.goal=[30.4, 0, 30.9, 10]'
#   d  The gap is 0.8, 1 or 1.2 m wide, and the flow rises with it.
#        --set 'place.obstacles=[[10, 0, 10.2, 4.4], [10, 5.6, 10.2, 10]]'
version: 1
duration: 400
place:
  walkable: [0, 0, 20.7, 10]
  obstacles: [[10, 0, 10.2, 4.5], [10, 5.5, 10.2, 10]]
areas:
  goal: [20.2, 0, 20.7, 10]
crowds:
  - {count: 150, start: [0, 0, 10, 10], route: [goal]}
