use std::fs;
use std::io::{self, Read, Write};

use super::retry::retry_while;
use super::spool::Spool;
use super::text::{decode, encoding_warning, nearest, plain, read_limited};
use super::*;

#[test]
fn stem_is_never_a_path_a_device_or_empty() {
    let names = ["../../.bashrc", "C:\\Windows\\x", "NUL", "com1", "", "...", "Zoë's Level #1"];
    let stems = ["bashrc", "c-windows-x", "level-nul", "level-com1", "level", "level", "zoë-s-level-1"];
    assert_eq!(names.map(safe_stem), stems);
}

#[test]
fn file_that_is_held_is_tried_again_but_not_for_ever() {
    let tries_and_success = |failures: u32, kind: io::ErrorKind| {
        let mut tries = 0;
        let work = || {
            tries += 1;
            if tries > failures { Ok(()) } else { Err(kind.into()) }
        };
        let result = retry_while(work, |error| error.kind() == io::ErrorKind::ResourceBusy, || {});
        (tries, result.is_ok())
    };
    assert_eq!(tries_and_success(3, io::ErrorKind::ResourceBusy), (4, true));
    assert_eq!(tries_and_success(999, io::ErrorKind::ResourceBusy), (51, false));
    assert_eq!(tries_and_success(3, io::ErrorKind::StorageFull), (1, false));
}

#[test]
fn write_makes_its_folders_and_leaves_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a/b/file");
    write_atomically(&path, b"old").unwrap();
    write_atomically(&path, b"new").unwrap();
    assert_eq!(fs::read(&path).unwrap(), b"new");
    assert_eq!(fs::read_dir(folder.path().join("a/b")).unwrap().count(), 1);
}

#[test]
fn folder_or_read_only_file_is_not_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    fs::write(&path, "old").unwrap();
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    let error = |path| format!("{:#}", write_atomically(path, b"new").unwrap_err());
    assert!(error(&path).ends_with("file: it is read-only"));
    assert!(error(folder.path()).ends_with("it is not an ordinary file"));
}

#[cfg(unix)]
#[test]
fn write_follows_a_link_and_keeps_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let [link, file, ordinary] = ["link", "file", "ordinary"].map(|name| folder.path().join(name));
    let mode = |path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    symlink("file", &link).unwrap();
    fs::write(&ordinary, "").unwrap();
    write_atomically(&link, b"old").unwrap();
    assert_eq!(mode(&file), mode(&ordinary));

    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    write_atomically(&link, b"new").unwrap();
    assert!(link.is_symlink());
    assert_eq!((fs::read(&file).unwrap(), mode(&file)), (b"new".to_vec(), 0o640));
}

#[test]
fn change_is_reported_once_after_the_file_has_settled() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    let mut watch = Watch::new(path.clone());
    assert!(!watch.changed());
    fs::write(&path, "").unwrap();
    assert!(!watch.changed());
    fs::write(&path, "whole").unwrap();
    assert_eq!([watch.changed(), watch.changed(), watch.changed()], [false, true, false]);
    fs::remove_file(&path).unwrap();
    assert_eq!([watch.changed(), watch.changed(), watch.changed()], [false, true, false]);
}

#[test]
fn pipe_that_no_one_reads_fails_a_flush_and_keeps_what_came_before() {
    let (mut reader, writer) = io::pipe().unwrap();
    let mut spool = Spool::new(writer, 1 << 20);
    let taken = (0..1000).take_while(|_| spool.write_all(&[7; 10_000]).and_then(|()| spool.flush()).is_ok()).count();
    assert!((100..1000).contains(&taken));

    let outcome = spool.close();
    assert_eq!(reader.read_to_end(&mut Vec::new()).unwrap(), taken * 10_000);
    assert!(outcome.recv().unwrap().is_ok());
}

#[test]
fn marked_or_utf_8_file_reads_in_silence_a_legacy_one_with_its_line_and_unmarked_utf_16_not_at_all() {
    for file in [&b"a\n\xC3\xA9"[..], b"\xEF\xBB\xBFa\n\xC3\xA9", b"\xFF\xFEa\0\n\0\xE9\0", b"\xFE\xFF\0a\0\n\0\xE9"] {
        assert_eq!((decode(file), encoding_warning("f", file).unwrap()), ("a\né".into(), None), "{file:?}");
    }
    for file in [&b"a\r\n\xE9"[..], b"\xEF\xBB\xBFa\r\xE9"] {
        assert_eq!(decode(file), "a\né");
        assert!(encoding_warning("f", file).unwrap().unwrap().starts_with("f:2: this line is not UTF-8"));
    }
    for file in [b"a\0\n\0", b"\0a\0\n"] {
        assert!(encoding_warning("f", file).unwrap_err().to_string().contains("UTF-16 with no byte-order mark"));
    }
}

#[test]
fn line_ends_and_odd_spaces_become_ordinary() {
    assert_eq!(decode("a\r\nb\rc\n\u{A0}\u{202F}\u{3000}\t\u{200B}d".as_bytes()), "a\nb\nc\n   \td");
}

#[test]
fn plain_text_is_visible_trimmed_and_short() {
    assert_eq!(plain(" \x1B[1m\u{202E}Zoë\n ", 16), "[1mZoë");
    assert_eq!(plain("éé éé", 3), "éé");
}

#[test]
fn letter_with_combining_accents_looks_and_counts_as_one() {
    assert_eq!(plain("Zoe\u{308} Z\u{307}o\u{301}łc\u{301}", 7), "Zoë Żół");
    assert_eq!(plain("\u{958}\u{958}", 2), "\u{958}\u{958}");
}

#[test]
fn nearest_word_is_named_only_if_it_is_near() {
    assert_eq!(nearest("VOLUEM", ["vsync", "volume"]), Some("volume"));
    assert_eq!(nearest("gravity", ["vsync", "volume"]), None);
}

#[test]
fn file_above_the_limit_or_a_folder_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("big");
    fs::write(&path, "12345").unwrap();
    assert_eq!(read_limited(&path, 5).unwrap(), b"12345");
    assert!(read_limited(&path, 4).unwrap_err().to_string().ends_with("big is larger than the limit of 4 bytes"));
    assert!(read_limited(folder.path(), 4).unwrap_err().to_string().contains("is a folder"));
}

#[cfg(unix)]
#[test]
fn endless_file_is_refused() {
    assert!(read_limited("/dev/zero".as_ref(), 1000).unwrap_err().to_string().contains("limit of 1000"));
}
