// How far simplified models lie from the full one: node surface-distance.mjs FULL.glb SIMPLIFIED.glb...
// A name that ends in #N means that level of a GLB with MSFT_lod. For each simplified model it prints one line of JSON:
// its share of the triangles, and the mean and the worst distance as shares of the full model's diagonal.
// It shares no code with the bake: glTF-Transform reads, and three-mesh-bvh finds the nearest points.
import {readFileSync} from 'node:fs';
import {NodeIO, Primitive} from '@gltf-transform/core';
import {EXTMeshGPUInstancing} from '@gltf-transform/extensions';
import {BufferGeometry, Float32BufferAttribute, Matrix4, Mesh, Quaternion, Vector3} from 'three';
import {seededRandom} from 'three/src/math/MathUtils.js';
import {MeshSurfaceSampler} from 'three/addons/math/MeshSurfaceSampler.js';
import {MeshBVH} from 'three-mesh-bvh';

/** Points on each of the two surfaces, spread evenly by area. */
const SAMPLES = 10_000;

/** One level of a file, without its materials, whose images may lie elsewhere. */
async function read(name) {
  const [, file, level] = name.match(/^(.*?)(?:#(\d))?$/);
  const io = new NodeIO().registerExtensions([EXTMeshGPUInstancing]);
  const bytes = readFileSync(file);
  const end = 20 + bytes.readUInt32LE(12);
  const json = JSON.parse(bytes.subarray(20, end));
  for (const node of json.nodes) {
    const coarser = node.extensions?.MSFT_lod?.ids.slice(0, Number(level ?? 0)).at(-1);
    if (coarser !== undefined) node.mesh = json.nodes[coarser].mesh;
  }
  for (const mesh of json.meshes) mesh.primitives.forEach(primitive => delete primitive.material);
  for (const unused of ['materials', 'textures', 'images', 'animations', 'extensionsRequired']) delete json[unused];
  json.extensionsUsed = [EXTMeshGPUInstancing.EXTENSION_NAME];
  return io.readJSON({json, resources: {'@glb.bin': new Uint8Array(bytes.subarray(end + 8))}});
}

/** Where each copy of a node's mesh stands. A skin's joints place it themselves. */
function placements(node) {
  const world = node.getSkin() ? new Matrix4() : new Matrix4().fromArray(node.getWorldMatrix());
  const instances = node.getExtension(EXTMeshGPUInstancing.EXTENSION_NAME);
  if (!instances) return [world];
  return Array.from({length: instances.listAttributes()[0].getCount()}, (_, index) => {
    const part = (semantic, otherwise) => instances.getAttribute(semantic)?.getElement(index, []) ?? otherwise;
    const local = new Matrix4().compose(
      new Vector3(...part('TRANSLATION', [0, 0, 0])),
      new Quaternion(...part('ROTATION', [0, 0, 0, 1])),
      new Vector3(...part('SCALE', [1, 1, 1])));
    return local.premultiply(world);
  });
}

/** A primitive's vertices in the rest pose. */
function vertices(primitive, skin) {
  const positions = primitive.getAttribute('POSITION');
  const bones = skin?.listJoints().map((joint, index) => new Matrix4().fromArray(joint.getWorldMatrix())
    .multiply(new Matrix4().fromArray(skin.getInverseBindMatrices().getElement(index, []))));
  return Array.from({length: positions.getCount()}, (_, index) => {
    const point = new Vector3(...positions.getElement(index, []));
    if (!bones) return point;
    const weights = primitive.getAttribute('WEIGHTS_0').getElement(index, []);
    return primitive.getAttribute('JOINTS_0').getElement(index, []).reduce(
      (sum, joint, slot) => sum.addScaledVector(point.clone().applyMatrix4(bones[joint]), weights[slot]), new Vector3());
  });
}

async function surface(name) {
  const corners = [];
  const point = new Vector3();
  (await read(name)).getRoot().listScenes()[0].traverse(node => {
    for (const primitive of node.getMesh()?.listPrimitives() ?? []) {
      if (primitive.getMode() !== Primitive.Mode.TRIANGLES) continue;
      const points = vertices(primitive, node.getSkin());
      for (const placement of placements(node)) {
        for (const index of primitive.getIndices().getArray()) {
          corners.push(...point.copy(points[index]).applyMatrix4(placement));
        }
      }
    }
  });
  const geometry = new BufferGeometry().setAttribute('position', new Float32BufferAttribute(corners, 3));
  const sampler = new MeshSurfaceSampler(new Mesh(geometry)).setRandomGenerator(() => seededRandom()).build();
  seededRandom(1);
  const samples = Array.from({length: SAMPLES}, () => {
    sampler.sample(point);
    return point.clone();
  });
  geometry.computeBoundingBox();
  const diagonal = geometry.boundingBox.getSize(point).length();
  return {triangles: corners.length / 9, diagonal, samples, tree: new MeshBVH(geometry)};
}

const distances = (from, to) => from.samples.map(sample => to.tree.closestPointToPoint(sample).distance);

const [first, ...others] = process.argv.slice(2);
const full = await surface(first);
for (const name of others) {
  const simplified = await surface(name);
  const both = [...distances(full, simplified), ...distances(simplified, full)];
  console.log(JSON.stringify({
    share: simplified.triangles / full.triangles,
    mean: both.reduce((sum, distance) => sum + distance) / both.length / full.diagonal,
    worst: Math.max(...both) / full.diagonal,
  }));
}
