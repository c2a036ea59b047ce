# A town from 31 tiles. Two faces match when their labels are equal.
# biome-ignore-all format: a line for each tile reads as a table
version: 1
output:
  size: 14
  # Bottom layer first, so that the weights of the ground tiles determine the layout.
  order: scanline
sockets:
  height: 6
  empty: air
  ground: [grass, oak, cherry, pines, field, water, shore, bay, cape, road, bend, fork, fountain,
    door, arch, floor-end, floor-wing, floor-corner, floor-tower]
  # No building is cut by the edge of the output.
  borders:
    sides: [air, grass, oak, cherry, pines, field, water, shore, bay, cape, road, bend]

  tiles:
    air: { weight: 60, sides: air, up: air, down: air }

    grass: { art: tiles/grass.vox, weight: 3, sides: grass, up: air }
    oak: { art: tiles/oak.vox, weight: 1.5, sides: grass, up: air }
    cherry: { art: tiles/cherry.vox, weight: 0.4, sides: grass, up: air }
    pines: { art: tiles/pines.vox, weight: 1.5, sides: grass, up: air, symmetry: rotate }
    field: { art: tiles/field.vox, weight: 0.5, sides: grass, up: air, symmetry: I }

    # A handed label lists what lies along the face, west to east or north to south.
    water: { art: tiles/water.vox, weight: 1, sides: water, up: air }
    shore: { art: tiles/shore.vox, weight: 2, symmetry: T, north: grass, south: water, sides: grass/water, up: air }
    bay: { art: tiles/bay.vox, weight: 0.6, symmetry: L, north: grass/water, east: water/grass, sides: grass, up: air }
    cape: { art: tiles/cape.vox, weight: 1, symmetry: L, north: water/grass, east: grass/water, sides: water, up: air }

    road: { art: tiles/road.vox, weight: 5, symmetry: I, north: road, south: road, sides: grass, up: air }
    bend: { art: tiles/bend.vox, weight: 1, symmetry: L, north: road, east: road, sides: grass, up: air }
    fork: { art: tiles/fork.vox, weight: 1.5, symmetry: T, north: grass, sides: road, up: air }
    fountain: { art: tiles/fountain.vox, weight: 0.6, sides: road, up: air }

    # The rotation index after @ gives each story the same orientation as the one below.
    door: { art: tiles/door.vox, weight: 6, symmetry: T, north: floor, south: road, sides: grass, up: end@0 }
    arch: { art: tiles/arch.vox, weight: 2, symmetry: I, north: floor, south: floor, sides: road, up: wing@0 }
    floor-end: { art: tiles/floor-end.vox, weight: 1, symmetry: T, north: floor, sides: grass, up: end@0 }
    floor-wing: { art: tiles/floor-wing.vox, weight: 2, symmetry: I, north: floor, south: floor, sides: grass, up: wing@0 }
    floor-corner: { art: tiles/floor-corner.vox, weight: 0.6, symmetry: L, north: floor, east: floor, sides: grass, up: corner@0 }
    floor-tower: { art: tiles/floor-tower.vox, weight: 1.4, symmetry: L, north: floor, east: floor, sides: grass, up: tower@0 }

    storey-end: { art: tiles/storey-end.vox, symmetry: T, north: storey, sides: air, down: end@0, up: end@0 }
    storey-wing: { art: tiles/storey-wing.vox, symmetry: I, north: storey, south: storey, sides: air, down: wing@0, up: wing@0 }
    storey-corner: { art: tiles/storey-corner.vox, symmetry: L, north: storey, east: storey, sides: air, down: corner@0, up: corner@0 }
    storey-tower: { art: tiles/storey-tower.vox, symmetry: L, north: storey, east: storey, sides: air, down: tower@0, up: tower@0 }

    roof-end: { art: tiles/roof-end.vox, symmetry: T, north: roof, sides: air, down: end@0, up: air }
    roof-wing: { art: tiles/roof-wing.vox, symmetry: I, north: roof, south: roof, sides: air, down: wing@0, up: air }
    roof-chimney: { art: tiles/roof-chimney.vox, symmetry: rotate, north: roof, south: roof, sides: air, down: wing@0, up: air }
    roof-corner: { art: tiles/roof-corner.vox, symmetry: L, north: roof, east: roof, sides: air, down: corner@0, up: air }
    roof-tower: { art: tiles/roof-tower.vox, symmetry: L, north: roof, east: roof, sides: air, down: tower@0, up: turret }

    tower: { art: tiles/tower.vox, sides: air, down: turret, up: turret }
    spire: { art: tiles/spire.vox, sides: air, down: turret, up: air }

  exclude:
    - [fountain, sides, [fountain, fork]]
    - [fork, sides, fork]
    - [bend, sides, bend]
    - [bay, sides, bay]
    - [floor-tower, sides, floor-tower]
    - [roof-chimney, sides, roof-chimney]
    - [arch, up, [roof-wing, roof-chimney]]
