objective value:                                    0
x6                                                  1 	(obj:0)
x56                                                 1 	(obj:0)
x67                                                 1 	(obj:0)
x119                                                1 	(obj:0)
