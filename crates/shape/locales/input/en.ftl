unreadable = the input cannot be read: { $reason }

missing = the input ends before { $place }
extra = the input goes on after its last value
extra-help = expected the end of the input; is a count too small?
malformed = { $place } is not written as it should be
overflow = { $place } is far too long
out-of-range = { $place } is out of range
wrong-length = { $place } has { $length ->
        [one] 1 character
       *[other] { $length } characters
    }
expected = expected { $what }
not-utf8 = this is not UTF-8 text; save the file as UTF-8
use-spaces = separate values with spaces or line breaks

repeated = { $place } repeats an earlier value, and all must differ
unsorted = { $place } is less than the { $previous } before it, and the values must ascend
over-total = { $place } brings the total above { $cap }
second-letter = { $place } holds a second '{ $letter }', and the grid must have exactly one
no-letter = this grid has no '{ $letter }', and it must have exactly one
edge-loop = this edge joins a vertex to itself
edge-repeated = this edge was given before
edge-unordered = this edge must have its smaller end first
graph-disconnected = the edges up to here do not connect all the vertices
graph-not-from-root = the edges up to here do not all lead away from the root; each is a parent and then its child
graph-cycle = the edges up to here form a cycle

bad-arithmetic = with the values up to here, a count or a bound in the shape is negative, too large or a division by zero
many-rounds = the repeat goes on past its { $most } rounds
empty-rounds = with the values up to here, a repeat has more than { $limit } empty rounds
empty-rounds-in-samples = with the values up to here, the repeats of all samples have more than { $limit } empty rounds

unmet-condition = the values up to here do not meet the condition { $condition }
round-repeated = this round is the same as an earlier one, and all must differ
not-descending = { $place } is more than the { $previous } before it, and the values must descend
not-a-list = { $name } must be a list on one line, written like { $example }
list-length = the list { $name } must have { $count } values, and has { $found }
no-parent = this node of { $name } has no parent; a tree is written level by level, with null for a missing child
tree-size = the tree { $name } must have { $count } nodes, and has { $found }
tree-kind = { $name } is not a { $kind ->
        [perfect] perfect tree, in which every level is filled
        [complete] complete tree, in which each level is filled from the left
        [full] full tree, in which no node has just one child
       *[search] search tree, in which the values rise from left to right
    }
many-steps = checking { $condition } takes more than { $limit } steps
no-such-value = with the values up to here, { $formula } has no value; places count from 1
absent = { $place } is not among the values that it is drawn from
used-up = { $place } cannot be drawn here: it is used up, or out of its order
letter-repeated = { $place } has '{ $letter }' twice, and its letters must all differ
letters-unsorted = the letters of { $place } are not in order
