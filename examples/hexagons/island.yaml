version: 1
inputs: [.]
output:
  size: 26x20
  constraints:
    - { only: [sea, waves], at: north }
    - { only: [sea, waves], at: south }
    - { only: [sea, waves], at: east }
    - { only: [sea, waves], at: west }
    - { count: [sea, waves], atMost: 45% }
