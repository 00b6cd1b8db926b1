import java.io.Serializable;

class MissingSerialVersionUID implements Serializable { // saved in the session

    /** The count. */
    int count;

    class Inner implements Serializable
    {
    }

    static class Failure extends Exception { }

    static class Airy extends Exception {

        int code;
    }
}
