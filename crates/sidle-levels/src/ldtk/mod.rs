pub(crate) fn read(
    _: &std::path::Path,
    _: &str,
    _: &crate::LoadOptions,
    _: &mut crate::files::Files<'_>,
) -> crate::error::Result<(String, crate::draft::Draft)> {
    Err(crate::Error::new(crate::ErrorKind::Unsupported, "LDtk projects are not read yet"))
}
