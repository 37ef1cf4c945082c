package dev.cloudbaker.loader.stage;

import dev.cloudbaker.pack.manifest.SkinSlot;
import java.util.List;

/** What plays each part that the game draws many times: a skin's slot, or else a built-in shape. */
record Cast(Role target, Role bomb, Role wall, Role hand) {
    static Cast of(List<Mod> mods) {
        return new Cast(
                Role.inSlot(SkinSlot.TARGET, mods, BuiltIns.TARGET),
                Role.inSlot(SkinSlot.OBSTACLE, mods, BuiltIns.BOMB),
                Role.inSlot(SkinSlot.OBSTACLE, mods, BuiltIns.WALL),
                Role.inSlot(SkinSlot.HAND, mods, BuiltIns.HAND));
    }
}
