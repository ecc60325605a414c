package dev.urlsieve.filter;

import java.util.ArrayList;
import java.util.List;

/** The steps that undo a change, noted as it is made, so that one which stops half way can be undone too. */
public final class UndoLog implements Runnable {
    private final List<Runnable> steps = new ArrayList<>();

    public void add(Runnable step) {
        steps.add(step);
    }

    @Override
    public void run() {
        while (!steps.isEmpty()) {
            steps.remove(steps.size() - 1).run();
        }
    }
}
