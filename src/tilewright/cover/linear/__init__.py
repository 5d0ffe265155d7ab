"""An exact-cover problem as a 0/1 linear system: its files, its solvers' answers, its reduction."""
