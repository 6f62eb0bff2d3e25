// Plays a glTF file in three.js, and writes where its vertices are at some times.
// Run beside node_modules: node play.mjs REQUEST.json ANSWER.json
import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { AnimationMixer, LoadingManager, LoopOnce, Texture, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

const [requestPath, answerPath] = process.argv.slice(2);
const request = JSON.parse(readFileSync(requestPath, 'utf8'));

// Node has no images, and three.js reaches other files only through fetch.
globalThis.ProgressEvent ??= class {};
const manager = new LoadingManager().setURLModifier(
  (uri) => 'data:application/octet-stream;base64,' + readFileSync(join(dirname(request.File), uri), 'base64'),
);
const loader = new GLTFLoader(manager).register(() => ({ name: 'blank', loadTexture: async () => new Texture() }));
const gltf = await loader.parseAsync(new Uint8Array(readFileSync(request.File)).buffer, '');

const mixer = new AnimationMixer(gltf.scene);
const action = mixer.clipAction(gltf.animations.find((clip) => !request.Clip || clip.name === request.Clip));
action.setLoop(LoopOnce).clampWhenFinished = true;

const meshes = [];
gltf.scene.traverse((object) => object.isMesh && meshes.push(object));

const poses = request.Times.map((seconds) => {
  action.reset().play();
  mixer.setTime(seconds);
  gltf.scene.updateMatrixWorld(true);
  const pose = {};
  for (const mesh of meshes) {
    // A node with several materials is a group of meshes that share their vertices.
    const node = mesh.userData.name ?? mesh.parent.userData.name ?? mesh.name;
    pose[node] = Array.from({ length: mesh.geometry.attributes.position.count }, (_, i) =>
      mesh.localToWorld(mesh.getVertexPosition(i, new Vector3())).toArray(),
    );
  }
  return pose;
});
const textures = new Set(meshes.map((mesh) => mesh.material.map).filter(Boolean)).size;
writeFileSync(answerPath, JSON.stringify({ Poses: poses, Textures: textures }));
