package semicolons;

class EmptyStatement {
    int size;;

    void run() {
        size++;;
    };
};
