class Padded
{
	void number( StringBuilder out, int index, String line )
	{
		out.append( index + ": " + line );
	}
}
