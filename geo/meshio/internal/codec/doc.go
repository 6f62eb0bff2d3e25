// Package codec decompresses Draco meshes and meshoptimizer buffers. It runs
// their makers' own WebAssembly builds under wazero, which needs no cgo and
// gives them no access to anything but the bytes that they are handed.
//
// draco_decoder_gltf.wasm is the file of that name in Google's npm package
// draco3dgltf 1.5.9 (LICENSE.draco). meshopt_decoder.wasm is what
// meshopt_decoder.cjs, in Arseny Kapoulkine's npm package meshoptimizer 1.3.0,
// hands to WebAssembly.instantiate where there is no SIMD (LICENSE.meshoptimizer).
package codec
