value-clock = the clock in row { $outer }, column { $index }
