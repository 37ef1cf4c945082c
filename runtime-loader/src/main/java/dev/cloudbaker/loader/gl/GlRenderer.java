package dev.cloudbaker.loader.gl;

import static org.lwjgl.opengl.GL33C.*;

import dev.cloudbaker.loader.monitor.FrameMonitor;
import dev.cloudbaker.loader.render.Draw;
import dev.cloudbaker.loader.render.DrawList;
import dev.cloudbaker.loader.render.GpuTexture;
import dev.cloudbaker.loader.render.Part;
import dev.cloudbaker.loader.render.Renderer;
import dev.cloudbaker.pack.profile.TextureFormat;
import java.nio.ByteBuffer;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Draws on a {@link Canvas} with OpenGL 3.3 core. It leaves OpenGL's state changed, and sets what it needs itself. */
public final class GlRenderer implements Renderer, AutoCloseable {
    private final Canvas canvas;
    private final FrameMonitor monitor;
    private final Set<TextureFormat> allowed;
    private final GpuMemory memory;
    private final Pipelines pipelines;
    private final Map<Part, GlPart> parts = new HashMap<>();
    private final int primitiveQuery = glGenQueries();
    private final int[] queryResult = new int[1];
    private @Nullable FrameData frameData;
    private boolean queried;
    private int drawCalls;

    /** A renderer on the current context, which tells the monitor of each first use. */
    public GlRenderer(Canvas canvas, FrameMonitor monitor) {
        this(canvas, monitor, EnumSet.allOf(TextureFormat.class));
    }

    /** The same, with textures in any format but these decoded while loading, even if the GPU takes it. */
    public GlRenderer(Canvas canvas, FrameMonitor monitor, Set<TextureFormat> allowed) {
        this(canvas, monitor, allowed, Variant::file);
    }

    GlRenderer(Canvas canvas, FrameMonitor monitor, Set<TextureFormat> allowed, UnaryOperator<String> shaderFiles) {
        this.canvas = canvas;
        this.monitor = monitor;
        this.allowed = Set.copyOf(allowed);
        memory = new GpuMemory(monitor);
        pipelines = new Pipelines(memory, monitor, shaderFiles);
    }

    /** The driver's name for the GPU. */
    public String gpu() {
        return String.valueOf(glGetString(GL_RENDERER));
    }

    /** The draw calls that the last frame issued. */
    public int drawCalls() {
        return drawCalls;
    }

    /** The triangles of the last frame, as OpenGL itself counted them. It waits for that frame. */
    public long triangles() {
        return Integer.toUnsignedLong(readQuery());
    }

    @Override
    public boolean samples(TextureFormat format) {
        return allowed.contains(format) && GpuMemory.samples(format);
    }

    @Override
    public void upload(ByteBuffer view, int offset, int bytes) {
        memory.upload(view, offset, bytes);
    }

    @Override
    public void upload(GpuTexture texture, int level, int firstRow, int rows, ByteBuffer texels) {
        memory.upload(texture, level, firstRow, rows, texels);
    }

    @Override
    public boolean compile(Part part) {
        return pipelines.program(part).isSettled();
    }

    @Override
    public void useFallback(Part part) {
        pipelines.program(part).abandon();
        parts.remove(part);
    }

    @Override
    public void draw(DrawList list) {
        drawInto(canvas.real, list);
    }

    @Override
    public void drawHidden(DrawList list) {
        drawInto(canvas.hidden, list);
    }

    @Override
    public void finish() {
        glFinish();
        readQuery();
    }

    @Override
    public void freeAll() {
        parts.clear();
        pipelines.freeAll();
        memory.freeAll();
        freeFrameData();
    }

    /** Frees everything but the canvas. */
    @Override
    public void close() {
        freeAll();
        glDeleteQueries(primitiveQuery);
    }

    private void freeFrameData() {
        if (frameData != null) {
            frameData.delete();
            frameData = null;
        }
    }

    private int readQuery() {
        if (queried) {
            glGetQueryObjectuiv(primitiveQuery, GL_QUERY_RESULT, queryResult);
            queried = false;
        }
        return queryResult[0];
    }

    private void drawInto(RenderTarget target, DrawList list) {
        if (frameData == null || !frameData.holds(list)) {
            freeFrameData();
            frameData = memory.reserve(list);
        }
        frameData.write(list);
        target.bind();
        glDisable(GL_SCISSOR_TEST);
        glEnable(GL_DEPTH_TEST);
        glDepthFunc(GL_LEQUAL);
        glDepthMask(true);
        glClearColor(0.25f, 0.26f, 0.31f, 1);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        glBeginQuery(GL_PRIMITIVES_GENERATED, primitiveQuery);
        drawCalls = 0;
        boolean behindPlay = false;
        for (int i = 0; i < list.size(); i++) {
            Draw draw = list.get(i);
            if (behindPlay && !draw.pass().isBehindPlay()) {
                glDepthMask(true);
                glClear(GL_DEPTH_BUFFER_BIT);
            }
            behindPlay = draw.pass().isBehindPlay();
            ready(draw.part()).draw(draw, monitor);
            drawCalls++;
        }
        glEndQuery(GL_PRIMITIVES_GENERATED);
        glBindVertexArray(0);
        queried = true;
    }

    private GlPart ready(Part part) {
        GlPart ready = parts.get(part);
        if (ready == null) {
            ready = pipelines.build(part);
            parts.put(part, ready);
        }
        return ready;
    }
}
