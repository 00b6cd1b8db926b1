import java.util.Date;

public class EI_EXPOSE_REP {
    private static final int[] PRIMES = {2, 3, 5};
    private byte[] key;
    private byte[] buffer;
    private Date created;

    public static int[] primes() {
        return PRIMES;
    }

    public void setKey(byte[] key) {
        this.key = key;
    }

    public byte[] key() {
        return this.key;
    }

    public void setBuffer(byte[] buffer) {
        this.buffer = buffer;
    }

    public void put(byte value) {
        buffer[0] = value;
    }

    public void setCreated(Date created) {
        this.created = created;
    }
}
