shader_type spatial;
render_mode skip_vertex_transform, depth_draw_always, specular_occlusion_disabled;

#define TOON
#define BLEND
#include "../surface.gdshaderinc"
