"""All the SQL: the engine, migrations, loading, and the one writer."""
