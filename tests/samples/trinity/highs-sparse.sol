Model status
Optimal

# Primal solution values
Feasible
Objective 0
Objective_bound 0
MIP_rel_gap 0
# Columns -4 sparse
x67 1 2
x56 1 59
x119 1 126
x6 1 127
