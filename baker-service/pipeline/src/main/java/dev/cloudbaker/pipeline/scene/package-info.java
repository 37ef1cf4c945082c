/**
 * The scene model that every importer produces and every stage transforms. It follows glTF: metres, +Y up, front
 * towards +Z, anticlockwise front faces, UV origin at the top left. Nothing in it changes once it is built, its arrays
 * included.
 */
@NullMarked
package dev.cloudbaker.pipeline.scene;

import org.jspecify.annotations.NullMarked;
