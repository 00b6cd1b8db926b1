class Allman
{
	void test( boolean a, boolean b )
	{
		if ( a )
		{
			if ( b )
			{
				System.out.println();

				System.out.println();
			}
		}
		if ( b )
		{
			if ( a )
				System.out.println();
		}
	}
}
