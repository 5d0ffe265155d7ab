Columns
    Index Status        Lower        Upper       Primal         Dual  Type        Name
        0                   0            1           -0               Integer     x1
        1                   0            1           -0               Integer     x19
        2                   0            1            1               Integer     x67
        3                   0            1           -0               Integer     x115
        4                   0            1           -0               Integer     x120
        5                   0            1           -0               Integer     x10
        6                   0            1           -0               Integer     x47
        7                   0            1           -0               Integer     x51
        8                   0            1           -0               Integer     x58
        9                   0            1           -0               Integer     x72
       10                   0            1           -0               Integer     x77
       11                   0            1           -0               Integer     x80
       12                   0            1           -0               Integer     x87
       13                   0            1           -0               Integer     x90
       14                   0            1           -0               Integer     x97
       15                   0            1           -0               Integer     x101
       16                   0            1           -0               Integer     x108
       17                   0            1           -0               Integer     x111
       18                   0            1           -0               Integer     x124
       19                   0            1           -0               Integer     x27
       20                   0            1           -0               Integer     x31
       21                   0            1           -0               Integer     x34
       22                   0            1           -0               Integer     x127
       23                   0            1           -0               Integer     x132
       24                   0            1           -0               Integer     x139
       25                   0            1           -0               Integer     x4
       26                   0            1           -0               Integer     x13
       27                   0            1           -0               Integer     x15
       28                   0            1           -0               Integer     x20
       29                   0            1           -0               Integer     x23
       30                   0            1           -0               Integer     x25
       31                   0            1           -0               Integer     x37
       32                   0            1           -0               Integer     x39
       33                   0            1           -0               Integer     x45
       34                   0            1           -0               Integer     x49
       35                   0            1           -0               Integer     x53
       36                   0            1           -0               Integer     x63
       37                   0            1           -0               Integer     x70
       38                   0            1           -0               Integer     x75
       39                   0            1           -0               Integer     x82
       40                   0            1           -0               Integer     x85
       41                   0            1           -0               Integer     x88
       42                   0            1           -0               Integer     x91
       43                   0            1           -0               Integer     x98
       44                   0            1           -0               Integer     x102
       45                   0            1           -0               Integer     x105
       46                   0            1           -0               Integer     x112
       47                   0            1           -0               Integer     x116
       48                   0            1           -0               Integer     x121
       49                   0            1           -0               Integer     x60
       50                   0            1           -0               Integer     x136
       51                   0            1           -0               Integer     x140
       52                   0            1           -0               Integer     x94
       53                   0            1           -0               Integer     x28
       54                   0            1           -0               Integer     x128
       55                   0            1           -0               Integer     x133
       56                   0            1           -0               Integer     x2
       57                   0            1           -0               Integer     x16
       58                   0            1           -0               Integer     x21
       59                   0            1            1               Integer     x56
       60                   0            1           -0               Integer     x64
       61                   0            1           -0               Integer     x68
       62                   0            1           -0               Integer     x117
       63                   0            1           -0               Integer     x122
       64                   0            1           -0               Integer     x8
       65                   0            1           -0               Integer     x11
       66                   0            1            0               Integer     x40
       67                   0            1           -0               Integer     x42
       68                   0            1           -0               Integer     x43
       69                   0            1           -0               Integer     x48
       70                   0            1           -0               Integer     x52
       71                   0            1           -0               Integer     x54
       72                   0            1           -0               Integer     x59
       73                   0            1           -0               Integer     x73
       74                   0            1           -0               Integer     x78
       75                   0            1           -0               Integer     x81
       76                   0            1           -0               Integer     x83
       77                   0            1           -0               Integer     x89
       78                   0            1           -0               Integer     x92
       79                   0            1           -0               Integer     x99
       80                   0            1           -0               Integer     x103
       81                   0            1           -0               Integer     x109
       82                   0            1           -0               Integer     x113
       83                   0            1           -0               Integer     x125
       84                   0            1           -0               Integer     x95
       85                   0            1           -0               Integer     x29
       86                   0            1           -0               Integer     x32
       87                   0            1           -0               Integer     x35
       88                   0            1           -0               Integer     x61
       89                   0            1           -0               Integer     x129
       90                   0            1           -0               Integer     x134
       91                   0            1           -0               Integer     x141
       92                   0            1           -0               Integer     x3
       93                   0            1           -0               Integer     x5
       94                   0            1           -0               Integer     x14
       95                   0            1           -0               Integer     x17
       96                   0            1           -0               Integer     x22
       97                   0            1           -0               Integer     x24
       98                   0            1           -0               Integer     x26
       99                   0            1           -0               Integer     x38
      100                   0            1           -0               Integer     x41
      101                   0            1           -0               Integer     x46
      102                   0            1           -0               Integer     x50
      103                   0            1           -0               Integer     x55
      104                   0            1           -0               Integer     x65
      105                   0            1           -0               Integer     x71
      106                   0            1           -0               Integer     x76
      107                   0            1           -0               Integer     x84
      108                   0            1           -0               Integer     x86
      109                   0            1           -0               Integer     x93
      110                   0            1           -0               Integer     x104
      111                   0            1           -0               Integer     x106
      112                   0            1           -0               Integer     x118
      113                   0            1           -0               Integer     x123
      114                   0            1           -0               Integer     x62
      115                   0            1           -0               Integer     x137
      116                   0            1           -0               Integer     x142
      117                   0            1           -0               Integer     x96
      118                   0            1           -0               Integer     x30
      119                   0            1           -0               Integer     x33
      120                   0            1           -0               Integer     x130
      121                   0            1           -0               Integer     x135
      122                   0            1           -0               Integer     x18
      123                   0            1           -0               Integer     x57
      124                   0            1           -0               Integer     x66
      125                   0            1           -0               Integer     x69
      126                   0            1            1               Integer     x119
      127                   0            1            1               Integer     x6
      128                   0            1           -0               Integer     x9
      129                   0            1           -0               Integer     x12
      130                   0            1           -0               Integer     x44
      131                   0            1           -0               Integer     x74
      132                   0            1           -0               Integer     x79
      133                   0            1           -0               Integer     x100
      134                   0            1           -0               Integer     x107
      135                   0            1           -0               Integer     x110
      136                   0            1           -0               Integer     x114
      137                   0            1           -0               Integer     x126
      138                   0            1           -0               Integer     x36
      139                   0            1           -0               Integer     x131
      140                   0            1           -0               Integer     x138
      141                   0            1           -0               Integer     x7
Rows
    Index Status        Lower        Upper       Primal         Dual  Name
        0                   1            1            1               c1
        1                   1            1            1               c2
        2                   1            1            1               c3
        3                   1            1            1               c4
        4                   1            1            1               c5
        5                   1            1            1               c6
        6                   1            1            1               c7
        7                   1            1            1               c8
        8                   1            1            1               c9
        9                   1            1            1               c10
       10                   1            1            1               c11
       11                   1            1            1               c12
       12                   1            1            1               c13
       13                   1            1            1               c14
       14                   1            1            1               c15
       15                   1            1            1               c16
       16                   1            1            1               c17
       17                   1            1            1               c18
       18                   1            1            1               c19
       19                   1            1            1               c20
       20                   1            1            1               c21
       21                   1            1            1               c22
       22                   1            1            1               c23
       23                   1            1            1               c24
       24                   1            1            1               c25
       25                   1            1            1               c26
       26                   1            1            1               c27
       27                   1            1            1               c28
       28                   1            1            1               c29
       29                   1            1            1               c30
       30                   1            1            1               c31
       31                   1            1            1               c32
       32                   1            1            1               c33
       33                   1            1            1               c34
       34                   1            1            1               c35
       35                   1            1            1               c36
       36                   1            1            1               c37
       37                   1            1            1               c38
       38                   1            1            1               c39
       39                   1            1            1               c40
       40                   1            1            1               c41
       41                   1            1            1               c42
       42                   1            1            1               c43
       43                   1            1            1               c44
       44                   1            1            1               c45
       45                   1            1            1               c46
       46                   1            1            1               c47
       47                   1            1            1               c48
       48                   1            1            1               c49
       49                   1            1            1               c50
       50                   1            1            1               c51
       51                   1            1            1               c52
       52                   1            1            1               c53
       53                   1            1            1               c54
       54                   1            1            1               c55
       55                   1            1            1               c56
       56                   1            1            1               c57
       57                   1            1            1               c58
       58                   1            1            1               c59
       59                   1            1            1               c60
       60                   1            1            1               c61
       61                   1            1            1               c62
       62                   1            1            1               c63
       63                   1            1            1               c64
       64                   1            1            1               c65
       65                   1            1            1               c66
       66                   1            1            1               c67
       67                   1            1            1               c68
       68                   1            1            1               c69
       69                   1            1            1               c70
       70                   1            1            1               c71
       71                   1            1            1               c72
       72                   1            1            1               c73
       73                   1            1            1               c74
       74                   1            1            1               c75
       75                   1            1            1               c76
       76                   1            1            1               c77
       77                   1            1            1               c78
       78                   1            1            1               c79
       79                   1            1            1               c80
       80                   1            1            1               c81
       81                   1            1            1               c82
       82                   1            1            1               c83
       83                   1            1            1               c84
       84                   1            1            1               c85
       85                   1            1            1               c86
       86                   1            1            1               c87
       87                   1            1            1               c88
       88                   1            1            1               c89
       89                   1            1            1               c90
       90                   1            1            1               c91
       91                   1            1            1               c92
       92                   1            1            1               c93
       93                   1            1            1               c94
       94                   1            1            1               c95
       95                   1            1            1               c96
       96                   1            1            1               c97
       97                   1            1            1               c98
       98                   1            1            1               c99
       99                   1            1            1               c100
      100                   1            1            1               c101
      101                   1            1            1               c102
      102                   1            1            1               c103
      103                   1            1            1               c104
      104                   1            1            1               c105
      105                   1            1            1               c106
      106                   1            1            1               c107
      107                   1            1            1               c108
      108                   1            1            1               c109
      109                   1            1            1               c110
      110                   1            1            1               c111
      111                   1            1            1               c112
      112                   1            1            1               c113
      113                   1            1            1               c114
      114                   1            1            1               c115
      115                   1            1            1               c116
      116                   1            1            1               c117
      117                   1            1            1               c118
      118                   1            1            1               c119
      119                   1            1            1               c120
      120                   1            1            1               c121
      121                   1            1            1               c122
      122                   1            1            1               c123
      123                   1            1            1               c124
      124                   1            1            1               c125
      125                   1            1            1               c126
      126                   1            1            1               c127
      127                   1            1            1               c128
      128                   1            1            1               c129
      129                   1            1            1               c130
      130                   1            1            1               c131
      131                   1            1            1               c132
      132                   1            1            1               c133
      133                   1            1            1               c134
      134                   1            1            1               c135
      135                   1            1            1               c136
      136                   1            1            1               c137
      137                   1            1            1               c138
      138                   1            1            1               c139
      139                   1            1            1               c140
      140                   1            1            1               c141
      141                   1            1            1               c142
      142                   1            1            1               c143
      143                   1            1            1               c144
      144                   1            1            1               c145
      145                   1            1            1               c146
      146                   1            1            1               c147
      147                   1            1            1               c148

Model status: Optimal

Objective value: 0
Objective bound: 0
MIP rel gap: 0%
