place = { $name }
no-number = a number, but the earlier values leave none possible
range = a whole number from { $low } to { $high }
range-except = a whole number from { $low } to { $high }, except { $except }
only = { $value }
one-of = { $others } or { $last }
word = a word of length { $length }, with no spaces, where each character is { $letters }
decimal = a number from { $low } to { $high }, with at most { $places ->
        [one] 1 decimal
       *[other] { $places } decimals
    }
line = a line of length { $length }, where each character is { $letters }
either = { $first }, or { $second }
stamp = a value from { $low } to { $high }, written like those
drawn = one of the earlier values of { $name }
parts = a string of the form { $pattern }
