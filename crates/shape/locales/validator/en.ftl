refused = the validator refuses this input
refused-at = the validator refuses this input at its line { $line }: { $check }
unlike = this input is of a kind that was not seen while the validator was learnt
