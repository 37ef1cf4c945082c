// One model of the viewer's index, loaded: the upload, or a platform's pack.
import * as THREE from "three";
import { GLTFLoader } from "/webjars/three/examples/jsm/loaders/GLTFLoader.js";

const TEXTURE_EXTENSION = "CLOUDBAKER_texture_ktx2";
const GL_NEAREST = 9728;
const WRAPPING = { 33071: THREE.ClampToEdgeWrapping, 33648: THREE.MirroredRepeatWrapping };
const RAW_TEXELS = { premultiplyAlpha: "none", colorSpaceConversion: "none" };

export class Model {
  /** `file` is a Blob: the scene under gzip, then the textures. */
  static async load(entry, file) {
    const scene = file.slice(0, entry.layout.sceneBytes).stream().pipeThrough(new DecompressionStream("gzip"));
    const loader = new GLTFLoader().register((parser) => ({
      name: TEXTURE_EXTENSION,
      loadTexture: (index) => loadTexture(parser.json, index, entry, file),
    }));
    const gltf = await loader.parseAsync(await new Response(scene).arrayBuffer(), "");
    const model = new Model(entry, gltf);
    await Promise.all([model.#readLevels(gltf.parser), model.#applyStaging(gltf.parser)]);
    return model;
  }

  /** Each geometry's indices, from the starting level on. */
  #levels = new Map();
  #mixer;
  meshes = [];
  /** For a skin: each slot's name, meshes and placement. */
  slots = [];

  constructor(entry, gltf) {
    this.entry = entry;
    this.clips = gltf.animations;
    this.placement = new THREE.Matrix4().fromArray(entry.placement);
    this.root = new THREE.Group().add(gltf.scene);
    this.root.matrixAutoUpdate = false;
    this.#mixer = new THREE.AnimationMixer(gltf.scene);
    gltf.scene.traverse((object) => object.isMesh && this.meshes.push(object));
    for (const mesh of this.meshes) {
      // A clip can move a skinned mesh far out of its bounds at rest.
      mesh.frustumCulled = false;
      mesh.material.toneMapped = !mesh.material.isMeshBasicMaterial;
      if (mesh.material.isMeshStandardMaterial) mesh.material.onBeforeCompile = mirrorTheSky;
      const { CLOUDBAKER_materials_order: order, CLOUDBAKER_materials_toon: toon } = mesh.material.userData.gltfExtensions ?? {};
      mesh.renderOrder = order?.renderOrder ?? 0;
      if (toon?.writesDepth) mesh.material.depthWrite = true;
      // Toon materials are drawn unlit, in which an outline would have its surface's colour.
      if (toon?.outline) mesh.material.color.fromArray(toon.styles[0].outline.colour);
    }
  }

  /** Those that loop during a song. */
  get gameClips() {
    return this.entry.clips.map((index) => this.clips[index]);
  }

  get triangles() {
    return this.meshes.reduce((sum, mesh) => sum + (mesh.geometry.index.count / 3) * (mesh.isInstancedMesh ? mesh.count : 1), 0);
  }

  showLevel(lod) {
    for (const [geometry, levels] of this.#levels) {
      const indices = levels[THREE.MathUtils.clamp(lod - this.entry.startingLod, 0, levels.length - 1)];
      // Disposing drops the wireframe that three.js made of the indices before.
      if (indices !== geometry.index) geometry.setIndex(indices).dispose();
    }
  }

  showWireframe(on) {
    for (const mesh of this.meshes) mesh.material.wireframe = on;
  }

  play(clips) {
    this.#mixer.stopAllAction();
    for (const clip of clips) this.#mixer.clipAction(clip).play();
  }

  pose(seconds) {
    this.#mixer.setTime(seconds);
  }

  place(matrix) {
    this.root.matrix.copy(matrix);
    this.root.updateMatrixWorld(true);
  }

  async #readLevels(parser) {
    const { nodes, meshes } = parser.json;
    for (const node of nodes.filter((each) => each.extensions?.MSFT_lod)) {
      const levels = [node, ...node.extensions.MSFT_lod.ids.map((id) => nodes[id])].map((each) => meshes[each.mesh].primitives);
      // The parser keeps what it has made, so these are the geometries that are drawn.
      for (const [at, geometry] of (await parser.loadGeometries(levels[0])).entries()) {
        this.#levels.set(geometry, await Promise.all(levels.map((level) => parser.getDependency("accessor", level[at].indices))));
      }
    }
  }

  async #applyStaging(parser) {
    const under = async (index, wanted) => {
      const found = [];
      (index === undefined ? this.root : await parser.getDependency("node", index)).traverse((each) => wanted(each) && found.push(each));
      return found;
    };
    const lit = new Map();
    for (const level of this.entry.lights) lit.set((await under(level.node, (each) => each.isLight))[0], level);
    for (const light of await under(undefined, (each) => each.isLight)) {
      // A light can be a node with meshes under it, so it leaves the camera's layer and stays visible.
      if (lit.has(light)) Object.assign(light, { intensity: lit.get(light).intensity, distance: lit.get(light).range });
      else light.layers.disableAll();
    }
    for (const [name, placement] of Object.entries(this.entry.slotPlacements)) {
      const meshes = await under(this.entry.slots[name], (each) => each.isMesh);
      this.slots.push({ name, meshes: new Set(meshes), placement: new THREE.Matrix4().fromArray(placement) });
    }
  }
}

/** Without an environment map, three.js leaves metal black. Here it mirrors the light of the sky, as in the game. */
function mirrorTheSky(shader) {
  shader.fragmentShader = shader.fragmentShader.replace("#include <lights_fragment_maps>", "$&\nradiance += irradiance * RECIPROCAL_PI;");
}

async function loadTexture(json, index, entry, file) {
  const { extensions, sampler } = json.textures[index];
  const { entry: name, maxLevel } = extensions[TEXTURE_EXTENSION];
  const { start, bytes, levelsDown } = entry.layout.textures[name];
  const image = await createImageBitmap(file.slice(start, start + bytes, "image/webp"), RAW_TEXELS);
  const { magFilter, wrapS, wrapT } = json.samplers[sampler];
  const texture = Object.assign(new THREE.Texture(image), {
    flipY: false,
    anisotropy: 4,
    wrapS: WRAPPING[wrapS] ?? THREE.RepeatWrapping,
    wrapT: WRAPPING[wrapT] ?? THREE.RepeatWrapping,
    needsUpdate: true,
  });
  if (magFilter === GL_NEAREST) {
    Object.assign(texture, { magFilter: THREE.NearestFilter, minFilter: THREE.NearestMipmapLinearFilter });
  }
  if (maxLevel !== undefined) {
    // An atlas page has no mips beyond the last in which its cells stay apart.
    const sizes = Array.from({ length: Math.max(0, maxLevel - levelsDown) + 1 }, (_, level) => ({
      resizeWidth: Math.max(1, image.width >> level),
      resizeHeight: Math.max(1, image.height >> level),
    })).slice(0, Math.log2(Math.max(image.width, image.height)) + 1);
    texture.mipmaps = await Promise.all(sizes.map((size) => createImageBitmap(image, { ...RAW_TEXELS, ...size, resizeQuality: "medium" })));
    texture.generateMipmaps = false;
  }
  return texture;
}
