package dev.cloudbaker.loader.gl;

import static org.lwjgl.opengl.GL33C.*;

import dev.cloudbaker.loader.model.Accessor;
import dev.cloudbaker.loader.model.Material;
import dev.cloudbaker.loader.monitor.FrameMonitor;
import dev.cloudbaker.loader.render.Draw;
import dev.cloudbaker.loader.render.Part;
import dev.cloudbaker.pack.play.FirstUse;
import java.nio.FloatBuffer;

/** A part that is ready to draw. The layouts of its uniforms are in {@code uniforms.glsl}. */
final class GlPart {
    private static final int MATERIAL_VECTORS = 21;

    private static final int SPECULAR = 19;

    // Where the fields of a draw lie, after its transform.
    private static final int FIRST_JOINT = 16;
    private static final int FIRST_MORPH = 17;
    private static final int MORPHS = 18;
    private static final int FIRST_MEMBER = 19;
    private static final int COPIES = 20;
    private static final int PHASE = 21;
    private static final int IS_SCENERY = 22;
    private static final int FIRST_SHOW_ROW = 23;

    private final Part part;
    private final ShaderProgram program;
    private final int vertexArray;
    private final int[] bindings;
    private final boolean[] windingsDrawn;
    private final float[] materialValues;
    private final float[] drawValues = new float[24];

    /** Parts with the same pipeline state share {@code windingsDrawn}. */
    GlPart(Part part, ShaderProgram program, int vertexArray, int[] bindings, boolean[] windingsDrawn) {
        this.part = part;
        this.program = program;
        this.vertexArray = vertexArray;
        this.bindings = bindings;
        this.windingsDrawn = windingsDrawn;
        materialValues = values(part.primitive().material());
        drawValues[COPIES] = (float) part.placing().copies();
    }

    void draw(Draw draw, FrameMonitor monitor) {
        int winding = draw.mirrored() ? 1 : 0;
        if (!windingsDrawn[winding]) {
            windingsDrawn[winding] = true;
            monitor.firstUse(FirstUse.Kind.PIPELINE_STATE, part.name());
        }
        glUseProgram(program.name);
        setState(part.primitive().material().mode());
        glFrontFace(draw.mirrored() ? GL_CW : GL_CCW);
        for (int unit = 0; unit < ShaderProgram.TABLE_UNIT; unit++) {
            if (bindings[unit * 2] != 0) {
                glActiveTexture(GL_TEXTURE0 + unit);
                glBindTexture(GL_TEXTURE_2D, bindings[unit * 2]);
                glBindSampler(unit, bindings[unit * 2 + 1]);
            }
        }
        draw.world().get(drawValues);
        drawValues[FIRST_JOINT] = (float) draw.firstJoint();
        drawValues[FIRST_MORPH] = (float) draw.firstMorph();
        drawValues[MORPHS] = (float) draw.morphs();
        drawValues[FIRST_MEMBER] = (float) draw.firstMember();
        drawValues[FIRST_SHOW_ROW] = (float) draw.firstShowRow();
        drawValues[PHASE] = draw.phase();
        drawValues[IS_SCENERY] = draw.pass().isBehindPlay() ? 1 : 0;
        glUniform4fv(program.drawLocation, drawValues);
        glUniform4fv(program.materialLocation, materialValues);
        glBindVertexArray(vertexArray);
        Accessor indices = part.primitive().indices();
        glDrawElementsInstanced(
                GL_TRIANGLES, indices.count(), indices.componentType(), indices.offset(), draw.instances());
    }

    void delete() {
        glDeleteVertexArrays(vertexArray);
    }

    private static void setState(Material.Mode mode) {
        toggle(GL_CULL_FACE, !mode.doubleSided());
        toggle(GL_BLEND, mode.blend().isSorted());
        glDepthMask(mode.blend().writesDepth());
        glBlendFuncSeparate(
                GL_SRC_ALPHA,
                mode.blend() == Material.Blend.ADDITIVE ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA,
                GL_ZERO,
                GL_ONE);
    }

    private static void toggle(int capability, boolean on) {
        if (on) {
            glEnable(capability);
        } else {
            glDisable(capability);
        }
    }

    private static float[] values(Material material) {
        Material.Factors factors = material.factors();
        FloatBuffer values = FloatBuffer.allocate(MATERIAL_VECTORS * 4)
                .put(material.baseColour())
                .put(material.emissive());
        values.put(factors.alphaCutoff())
                .put(factors.metallic())
                .put(factors.roughness())
                .put(factors.normalScale())
                .put(factors.occlusion());
        material.textures()
                .forEach((slot, binding) -> values.position(12 + slot.ordinal() * 8)
                        .put(binding.uvTransform(), 0, 3)
                        .put((float) binding.uvSet())
                        .put(binding.uvTransform(), 3, 3));
        return values.put(SPECULAR, factors.specular()).array();
    }
}
