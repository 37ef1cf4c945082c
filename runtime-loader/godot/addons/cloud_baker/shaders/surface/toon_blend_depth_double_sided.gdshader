shader_type spatial;
render_mode skip_vertex_transform, depth_draw_always, specular_occlusion_disabled, cull_disabled;

#define TOON
#define BLEND
#define DOUBLE_SIDED
#include "../surface.gdshaderinc"
