# The encoder is trained in stages. Each adds sets to those before it; `rate` is its first and last share of the full rate.
# `adds` names undated notes, and `adds_live` the comments and dated notes in corpus/live/training.
- adds: [w01, w02, w03, w04, w05, w06, w07, w08, w09, w10, w11, w12, w13, w14, w16, w21, w22, w23, w24, w25, w26,
         traps1, traps2, traps3, traps4, traps5, practice-everyday, practice-awkward,
         round1-everyday, round1-awkward, round2-everyday, round2-awkward, round3-everyday, round3-awkward]
  epochs: 1
  rate: [1, 1]

- {adds_live: [l0, l1, l2, l3, t01, t02, t03, t04, t05, t06, t07, t08, t09, t10], epochs: 2, rate: [1, 0.8]}

- {adds: [traps6, traps7, traps8], adds_live: [t11, t12, t13, t14], epochs: 2, rate: [0.8, 0.45]}

- {adds_live: [l4, l5, l6, l7, t17, t18, t19, t20], epochs: 3, rate: [0.6, 0.3]}

- {epochs: 3, rate: [0.4, 0]}
