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
}
