value-t = the count T
value-k = the number of turns K
value-teeth = gear { $index }
value-gear = the gear of turn { $index }
value-direction = the direction of turn { $index }
value-tooth = tooth { $index } of gear { $outer }
