# The encoder is trained in stages. Each adds sets to those before it; `rate` is its first and last share of the full rate.
# `prune_to` first cuts the layers, which start with 14 million weights, to that many.
# `blend` mixes that share of the stage's starting weights into its result, so that less is forgotten.
- {adds: [w02, w03, w04, w05], epochs: 4, rate: [1, 0]}
- {adds: [w01, w06, w07, w08, w09, w10], epochs: 2, rate: [1, 0.7]}
- {adds: [w11, w12, w13, w14], epochs: 2, rate: [0.8, 0.6]}
- {adds: [w16, w21, w22, round1-everyday, round1-awkward], prune_to: 9000000, epochs: 1, rate: [0.6, 0.6]}
- {adds: [w24, w25, w26, round2-everyday, round2-awkward], prune_to: 7000000, epochs: 2, rate: [0.7, 0.6]}
- {adds: [w23, practice-everyday, practice-awkward], epochs: 7, rate: [0.7, 0]}
- {adds: [traps1, traps2, traps3, traps4, traps5], epochs: 4, rate: [0.45, 0], blend: 0.33}
