main(min([seq([lane, lane, lane, lane, bridge]), road])).

def(bridge, toll).

action(lane, 1).
action(road, 6).
action(toll, 10).
