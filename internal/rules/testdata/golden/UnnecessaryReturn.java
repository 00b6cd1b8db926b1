class UnnecessaryReturn {
    void plain() {
        System.out.println();
        return; // done
    }

    void branches(boolean a) {
        if (a) {
            return;
        } else {
            System.out.println();
        }
    }

    void otherwise(boolean a) {
        if (a) System.out.println();
        else return;
    }

    void guard(java.util.List<String> list) {
        if (list.remove("x")) return;
    }

    void cases(int i) {
        switch (i) {
            case 1:
                return;
            default:
                System.out.println();
                return;
        }
    }

    void caught() {
        try {
            System.out.println();
            return;
        } catch (RuntimeException e) {
            return;
        }
    }

    void swallows() {
        try {
            throw new IllegalStateException();
        } finally {
            return;
        }
    }
}
