"""The numbers that tune exact cover. None changes a count. A unit of work is about a nanosecond."""

from tilewright.runtime.tuning import vary

SLICE = 30_000_000  # work that a kernel does before Python looks at the clock and the keyboard

# Presolve
PRUNING_PER_ENTRY = 1000  # work, at most
LARGE_COMPONENT = 100  # options; smaller ones stay together, since one sweep does them all
MOST_COMPONENTS = 32
IMPLIED_FROM = 64  # items, up to which a row already fits one word
IMPLIED_LARGEST = 20_000_000  # items times options
IMPLIED_WORTH = 0.1  # of the items, for dropping them to pay

# The portfolio
HEAD_START = 300  # work an entry, in which heuristics go alone, since the others must first plan
PATIENCE = 20  # heuristics get one part in this of what a complete method expects to need
TREE_SHARE = 0.2  # of what the heuristics spend, even if the tree can never be finished
MOST_REMEMBERED = 10**6  # options of solutions and their images, while methods may repeat them
SAMPLING_TRIAL = 1e8  # work on one thread, in which a probe that was far too hopeful is found out
TELLING = 64  # solutions, from which the pace of finding them says something of a method
FEW_CLASHES = 100  # of an option, up to which a problem is sparse
BARREN = 1e8  # work for each solution, from which heuristics join a listing of them all

# Clause learning. Its share of the work is beside that of all the other methods, which is 1.
LEAST_LEARNING = 0.015  # its share where the tree or the sweep is at home
MOST_LEARNING = 8.0
LISTING_LEARNING = 2.0  # at most, in a listing
BOARD_LEARNING = 0.05  # and if its items have places
LEARNING_DEPTH = 40  # options in a solution, at which its share is 1
LEARNING_FIRST = 100  # and from which it may go before the others
LEARNING_CLASHES = 1500  # of an option, from which its share falls
GOOD_GLUE = 7  # levels in a learnt clause, likewise
FORMULA_PER_ENTRY = 100  # work
MOST_LEARNT = 10**7  # entries of a matrix
LEARNING_BYTES = 20  # for an entry, on each thread; the formula takes twice that
UNSAVED_LEARNING = 5 * 10**9  # work that a checkpoint may be behind by

# Lower bounds
BOUND_SHARE = 0.25  # of a time limit, for heuristics, if the count is going to end with nothing
BOUND_SECONDS = 5.0  # at most
SLOW_PACE = 4e-9  # seconds for a unit of work, on a slow machine

# The tree
PROBE_WIDTH = 12  # nodes kept at each level by the probe that sizes a search up
TREE_FIRST_SLICE = 200_000  # short, so that a short search is shared out too
CLUSTER_SLICES = 30  # in a cluster's longest job: about a second, which a worker's death loses
BATCH = 1024  # solutions held by one slice
WORTH_COMPACTING = 10_000  # options
SAMPLING_COST = 3  # times the work of counting, since slices are searched again for their samples
RATING_SHARE = 0.007  # of the search's work, for each of four runs that try failure rates
LEAST_RATING = 1e6  # work for one; less tells nothing
RATING_PACE = 0.2  # of the work so far, at most, since another method may soon finish
RATING_GROWTH = 3  # of that, before they are tried again
RATES_GAIN = 0.9  # of the plain work, that they must get below

# The time left, if anyone is watching
FORECAST_EVERY = 3e8  # work
FORECAST_SHARE = 0.005  # of the search's work goes into probes
FORECAST_WIDTH = 32
FORECAST_PARTS = 8  # of a subtree; deeper ones are too small to matter
FORECAST_CHOICE = 500  # work for each part, to choose the next to probe

# Symmetry breaking
WORTH_BREAKING = 2e6  # work; a smaller search is over before a plan could be made
WORTH_COMPARING = 2e8  # work, from which probes compare several splits
PLANNING_SHARE = 0.04  # of the search's work, at most, goes into that
MOST_PLANNING = 2e9  # work
MOST_CASES = 600  # from one split
MOST_RIVALS = 16  # splits compared

# Finding the symmetries of a problem that came with none
WORTH_SEEKING = 1e7  # work
SEEKING_SHARE = 0.25  # of that, at most; where there are none, a few rounds show it
MOST_REFINING = 300  # rounds
UNASKED_PLANNING = 0.02  # of the most planning, since the probe of such a problem may be far out
REFINING_WORK = 60_000  # for a round of hashing
REFINING_PER_ENTRY = 10  # more
MOST_SYMMETRIES = 128  # of a larger group, a subgroup is used
MOST_IMAGES = 2**24  # of items and options, under them all

# The sweep
SWEEP_FIRST_SLICE = 50_000
SETUP_PER_ENTRY = 400  # work, with a margin so that a short search is not kept waiting
MOST_ENTRIES = 10**7  # of a matrix that is swept
MOST_PAIRS = 3 * 10**8  # of entries in one option, which inventing an order goes through
CAUTION = 4  # early buckets are far smaller than those to come

# Heuristics
HEURISTIC_FIRST_SLICE = 100_000
DIVE_WORK = 2  # for each entry, at each option that belief propagation takes
DESCENT = 100  # work an entry, for the dive to reach its first leaf twice over
LEAST_SHARE = 0.1  # of another heuristic's work, for one that seems not to suit
RESTRICTED_MEMORY = 2**25  # bytes for the restricted sweep

# The best solution. A method's share of the work is beside that of the favoured prover, which is 1.
UNDERDOG_SHARE = 0.12  # of the other prover
FAR_OFF = 1e13  # work; if both expect more, neither is favoured
PRICING_SHARE = 0.5  # of the relaxation, until it has settled
FIRST_SHARE = 2  # of the search for any solution, until there is one
IMPROVING_SHARE = 0.08  # of the search for a better one
GAINING_SHARE = 1  # and if it has found one in the later half of its work
STEP_WORK = 30_000  # that Python adds to a slice
PRICING_FIRST = 30  # work an entry, for the relaxation's first slice
PLANNING_PER_ENTRY = 20  # work, for each order that a sweep considers
FIRST_WIDTH = 16  # keys that the sweep's first pass keeps in a bucket
WIDENING = 8  # of each pass
WORK_PER_KEY = 100
BOUNDING_PACE = 2  # units of work for each step that branch and bound counts
LEAST_GROWTH = 2  # of its work from pass to pass, below which the ceiling rises faster
RESTART_BEFORE = 0.25  # of a pass, if a solution is found under its ceiling

# A random solution
STUMBLING_PER_ENTRY = 200  # work, for the first attempt
STUMBLING_GROWTH = 1.2  # of that, from each attempt to the next
MOST_SCATTERED = 8  # random options, before the tree goes on
SCATTERED_SOLUTIONS = 4  # that it finds, to choose from

# Clues
MOST_CLUES_KNOWN = 100_000  # sets of them whose first completions are remembered

# Estimates
ESTIMATE_TRIAL = 5e8  # work given to counting outright
ESTIMATE_EFFORT = 2e9  # work given to the probes
ESTIMATE_ROUNDS = 40  # that it is meant to be shared among
FEWEST_ROUNDS = 8
FEWEST_EFFECTIVE = 4  # rounds that carry the mean, for its error to be trusted
STANDARD_ERRORS = 3  # in an error bar
MODEL_ERROR = 2  # a probe's idea of what a node costs is good to about this factor

vary("cover", globals())
