import java.util.List;;

class UnnecessarySemicolon {
    enum Kind { A, B; };

    enum Other { C;; }

    int field;;

    void test(List<String> list) {
        ; // nothing
        list.clear();;
        ;
        switch (field) {
            default:
        };
        while (list.remove("x"));
    };
};
