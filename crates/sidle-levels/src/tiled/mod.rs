pub(crate) fn read(
    _: &std::path::Path,
    _: &str,
    _: &crate::LoadOptions,
    _: &mut crate::files::Files<'_>,
) -> crate::error::Result<crate::draft::Draft> {
    Err(crate::Error::new(crate::ErrorKind::Unsupported, "Tiled maps are not read yet"))
}
