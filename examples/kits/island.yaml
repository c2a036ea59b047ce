# Saved from the kit in country/ with --save-recipe. Then the sea got a larger weight and the borders,
# and forests and mountains got terrains of their own.
version: 1
sockets:
  cell: hex
  cellSize: 1
  networks: [river, road]
  borders: { sides: water }
  tiles:
    field:
      art: country/field.glb
      symmetry: [3, 0m]
      sides: grass
      weight: 5
      terrain: grass
    forest:
      art: country/forest.glb
      symmetry: rotate
      sides: grass
      weight: 5
      terrain: forest
    grass:
      art: country/grass.glb
      symmetry: [1, 0m]
      sides: grass
      weight: 10
      terrain: grass
    mountain:
      art: country/mountain.glb
      symmetry: rotate
      sides: grass
      weight: 5
      terrain: mountains
    pines:
      art: country/pines.glb
      symmetry: rotate
      sides: grass
      weight: 8
      terrain: forest
    river-bend:
      art: country/river-bend.glb
      symmetry: [1m]
      sides: grass
      southeast: river
      west: river
      weight: 3.6
      terrain: grass
    river-bridge:
      art: country/river-bridge.glb
      symmetry: [3]
      sides: grass
      southwest: river
      northeast: river
      east: road
      west: road
      weight: 0.39
      terrain: grass
    river-fork:
      art: country/river-fork.glb
      symmetry: [2, 1m]
      sides: grass
      southeast: river
      northeast: river
      west: river
      weight: 0.66
      terrain: grass
    river-mouth:
      art: country/river-mouth.glb
      symmetry: [3m]
      sides: grass
      southeast: shore-a/shore-b
      northeast: shore-a/shore-b
      east: water
      west: river
      weight: 0.41
      terrain: [grass, water]
    river-spring:
      art: country/river-spring.glb
      symmetry: rotate
      sides: grass
      east: river
      weight: 0.5
      terrain: grass
    river-straight:
      art: country/river-straight.glb
      symmetry: [3, 0m]
      sides: grass
      east: river
      west: river
      weight: 4
      terrain: grass
    road-bend:
      art: country/road-bend.glb
      symmetry: [1m]
      sides: grass
      southeast: road
      west: road
      weight: 7.2
      terrain: grass
    road-branch:
      art: country/road-branch.glb
      symmetry: []
      sides: grass
      northeast: road
      east: road
      west: road
      weight: 0.64
      terrain: grass
    road-end:
      art: country/road-end.glb
      symmetry: [3m]
      sides: grass
      east: road
      weight: 0.32
      terrain: grass
    road-fork:
      art: country/road-fork.glb
      symmetry: [2, 1m]
      sides: grass
      southeast: road
      northeast: road
      west: road
      weight: 0.64
      terrain: grass
    road-straight:
      art: country/road-straight.glb
      symmetry: [3, 0m]
      sides: grass
      east: road
      west: road
      weight: 8
      terrain: grass
    shore-bay:
      art: country/shore-bay.glb
      symmetry: [2m]
      sides: grass
      northeast: shore-a/shore-b
      east: shore-b/shore-a
      weight: 1.2
      terrain: grass
    shore-cape:
      art: country/shore-cape.glb
      symmetry: [5m]
      sides: water
      southeast: grass
      southwest: shore-b/shore-a
      east: shore-b/shore-a
      weight: 1.5
      terrain: [grass, water]
    shore-cove:
      art: country/shore-cove.glb
      symmetry: [1m]
      sides: grass
      northwest: shore-a/shore-b
      northeast: water
      east: shore-b/shore-a
      weight: 1.5
      terrain: [grass, water]
    shore-straight:
      art: country/shore-straight.glb
      symmetry: [0m]
      sides: grass
      northwest: water
      northeast: water
      east: shore-b/shore-a
      west: shore-b/shore-a
      weight: 6
      terrain: [grass, water]
    village:
      art: country/village.glb
      symmetry: rotate
      sides: grass
      weight: 4.4
      terrain: grass
    water-boat:
      art: country/water-boat.glb
      symmetry: rotate
      sides: water
      weight: 1.5
      terrain: water
    water:
      art: country/water.glb
      symmetry: [1, 0m]
      sides: water
      weight: 52
      terrain: water
    windmill:
      art: country/windmill.glb
      symmetry: rotate
      sides: grass
      weight: 1.5
      terrain: grass
output: { size: [19, 20] }
