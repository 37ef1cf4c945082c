package dev.cloudbaker.loader.stage;

import dev.cloudbaker.pack.manifest.SkinSlot;
import java.util.List;

/** What plays each part that the game draws many times: a skin's slot, or else a built-in shape. */
record Cast(Role target, Role obstacle, Role hand) {
    static Cast of(List<Mod> mods) {
        return new Cast(
                Role.inSlot(SkinSlot.TARGET, mods, BuiltIns.TARGET),
                Role.inSlot(SkinSlot.OBSTACLE, mods, BuiltIns.BOMB),
                Role.inSlot(SkinSlot.HAND, mods, BuiltIns.HAND));
    }

    /** A wall is always the box that shows its true size. A skin's obstacle is stretched inside that. */
    List<Role> wall() {
        Role box = Role.builtIn(BuiltIns.WALL);
        return obstacle.mod() == null ? List.of(box) : List.of(obstacle, box);
    }
}
