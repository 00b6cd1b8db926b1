class NonExhaustiveSwitch {
    int test(int i) {
        switch (i) {
        case 1:
            i++;
            // more to come
        }
        switch (i) {
            case 1: return 1;
            case 2: {
                while (true) { }
            }
        }
        switch (i) {
            case 1 -> i++;
        }
        switch (i) { case 1: i++; }
        switch (i) {
            case 1:
                i++;
                break;
            case 2:
        }
        return i;
    }

    int returnsOrThrows(int index) {
        switch (index) {
            case 0: return 10;
            case 1: return 11;
        }
        throw new IndexOutOfBoundsException();
    }

    int breaksOut(int index) {
        switch (index) {
            case 0: break;
            case 1: return 11;
        }
        return 0;
    }
}
