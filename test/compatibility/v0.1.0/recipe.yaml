version: 1
inputs: [sample.txt]
output:
  constraints:
    - count: T
      atLeast: 2
      atMost: 10%
    - ban: T
      at: north
    - only: .
      at:
        from: [0, 0]
        size: [2, 2]
    - apart: T
      distance: 3
    - longestRun: "#"
      atMost: 9
      axes: x
    - connected: [.]
  size: [20, 12]
  seed: 7
  order: fewest
  budget: 90000000
  file: grid.json
  pins:
    - at: [10, 6]
      value: T
learning:
  window: 2
  symmetry: all
  wrapSample: xy
